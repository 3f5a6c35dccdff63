"""The adviser for FreeCell."""

from app.engine.games.freecell import FreeCell
from app.solver.adviser import Adviser


class FreeCellAdviser(Adviser[FreeCell]):
    pass
