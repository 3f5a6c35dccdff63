"""A player's rating: how many of 1,000 new deals they would win without help."""
