"""The adviser for Pyramid."""

from app.engine.games.pyramid import Pyramid
from app.solver.adviser import Adviser


class PyramidAdviser(Adviser[Pyramid]):
    pass
