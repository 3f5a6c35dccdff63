"""The pairing games that need no search of their own: Nestor and Simple Pairs."""
