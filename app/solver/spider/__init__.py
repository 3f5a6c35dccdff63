"""Spider's solver and coach."""
