"""The games that consolidate: Monte Carlo and Thirteens."""
