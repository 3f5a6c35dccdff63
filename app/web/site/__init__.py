"""What belongs to no one game: static files, the offline page, preferences."""
