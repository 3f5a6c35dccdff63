"""Thirteens: Monte Carlo with pairs that add up to 13. Kings leave alone."""

from types import MappingProxyType

from app.engine.cards import RANKS
from app.engine.grid import Grid
from app.engine.monte_carlo import TOUCHING, MonteCarlo
from app.engine.moves import Move
from app.engine.phrases import Phrase

VALUES = MappingProxyType({rank: value for value, rank in enumerate(RANKS, 1)})


class Thirteens(MonteCarlo):
    slug = "thirteens"
    name = "Thirteens"
    other_names = ("Monte Carlo Thirteens", "Monte Carlo 13s", "Thirteen", "13s")
    grade_limits = (7, 10)  # for subclasses, as in Monte Carlo

    touching = TOUCHING
    wants = MappingProxyType(dict(zip(RANKS[:12], reversed(RANKS[:12]), strict=True)))
    unlike = Phrase("not thirteen")
    apart = Phrase("cards apart")

    def removals(self, state: Grid) -> list[Move]:
        return super().removals(state) + [card for card in state.cells if card[:1] == "K"]

    def mismatch(self, one: str, other: str) -> Phrase:
        if self.unlike is not Thirteens.unlike or self.wants is not Thirteens.wants:
            return super().mismatch(one, other)  # a variant, with sums of its own
        low, high = sorted((one, other), key=VALUES.__getitem__)
        if high not in self.wants:
            return Phrase("leaves alone")
        return Phrase(
            "wrong sum",
            high=VALUES[high],
            low=VALUES[low],
            total=VALUES[high] + VALUES[low],
            a_rank=high,
            partner=self.wants[high],
        )
