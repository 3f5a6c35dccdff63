"""The adviser for TriPeaks."""

from app.engine.games.tripeaks import TriPeaks
from app.solver.adviser import Adviser


class TriPeaksAdviser(Adviser[TriPeaks]):
    pass
