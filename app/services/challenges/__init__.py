"""Challenges: one deal that a group plays, each in their own time."""
