"""Playing solitaire, and looking back on it."""
