"""A player's record: reading it, owning it, merging two."""
