"""Monte: Monte Carlo solitaire and its relatives."""

__version__ = "2.5.0"
