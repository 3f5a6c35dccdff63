"""Pyramid's solver and coach."""
