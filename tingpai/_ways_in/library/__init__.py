"""The library's calls on game logs. They do what the commands of the same names do."""
