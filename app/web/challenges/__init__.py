"""Challenges on the web."""
