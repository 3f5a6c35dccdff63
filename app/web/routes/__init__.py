"""Thin routers, one a subject."""
