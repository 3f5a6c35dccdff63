"""Monte: Monte Carlo solitaire and its relatives."""
