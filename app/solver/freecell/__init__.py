"""FreeCell's solver and coach."""
