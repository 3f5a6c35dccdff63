"""Thirteens: Monte Carlo with pairs that add up to 13. Kings leave alone."""

from types import MappingProxyType

from app.engine.cards import RANKS
from app.engine.grid import Grid
from app.engine.monte_carlo import MonteCarlo
from app.engine.moves import Move
from app.engine.phrases import Phrase


class Thirteens(MonteCarlo):
    slug = "thirteens"
    name = "Thirteens"
    other_names = ("Monte Carlo Thirteens", "Monte Carlo 13s", "Thirteen", "13s")
    grade_limits = (7, 10)

    wants = MappingProxyType(dict(zip(RANKS[:12], reversed(RANKS[:12]), strict=True)))
    unlike = Phrase("not thirteen")
    apart = Phrase("cards apart")

    def removals(self, state: Grid) -> list[Move]:
        return super().removals(state) + [card for card in state.cells if card[:1] == "K"]
