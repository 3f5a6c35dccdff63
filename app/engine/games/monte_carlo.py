"""Monte Carlo: remove touching cards of equal rank from a 5×5 grid."""

from app.engine.layout import grid
from app.engine.piles import grid_place, stock_pile
from app.engine.removals import Pairs, neighbours
from app.engine.solitaire import Solitaire
from app.engine.stocks import Consolidate

WIDTH = 5
CELLS = WIDTH * WIDTH
TOUCHING = neighbours(WIDTH, WIDTH)


class MonteCarlo(Solitaire):
    slug = "monte-carlo"
    name = "Monte Carlo"
    other_names = "Weddings, Double and Quits, Good Neighbors, Good Neighbours"
    emblem = ("2C. 9D. -- KD. AS. 7H* 4C. -- 7S* 3D. JC. 5H.", "crowd")

    piles = (*[grid_place()] * CELLS, stock_pile())
    layout = grid(WIDTH, WIDTH)
    dealt_up = range(CELLS)
    removes = Pairs(touching=TOUCHING)
    stock = Consolidate()
