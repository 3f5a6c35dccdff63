"""The player's record on the web."""
