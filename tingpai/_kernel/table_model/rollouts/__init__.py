"""Play a position out many times, over hidden hands that fit the reading of the opponents."""
