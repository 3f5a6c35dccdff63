"""How well a player plays: their rating, and what their losses have in common."""
