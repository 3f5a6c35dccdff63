"""Exact search, the coach and game review. Pure, like the engine."""
