"""Final places: from the scores alone, and after each action. docs/placings.md has the method."""
