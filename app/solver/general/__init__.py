"""The parts that work for any game, from its piles alone."""
