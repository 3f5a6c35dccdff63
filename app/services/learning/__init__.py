"""Getting better: the lesson, numbered puzzles, and a player's own mistakes as puzzles."""
