"""The pages of the lesson and the puzzles."""
