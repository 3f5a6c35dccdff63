"""Simple Pairs: any two of nine cards with the same rank, and their places refill at once."""

from app.engine.layout import grid
from app.engine.piles import grid_place, stock_pile
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.stocks import Refill


class SimplePairs(Solitaire):
    slug = "simple-pairs"
    name = "Simple Pairs"
    other_names = "Pairs"
    emblem = ("3H* 3S*", "twins")

    piles = (*[grid_place()] * 9, stock_pile())
    layout = grid(3, 3)
    bold_faces = True  # it is for small children
    dealt_up = range(9)
    removes = Pairs()
    stock = Refill()
    takes_skill = has_levels = False
