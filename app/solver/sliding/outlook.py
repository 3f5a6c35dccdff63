"""How promising a consolidation looks to someone who cannot see the stock.

The chance of winning is a logistic model of a few signs, fitted to the coach's own games on deals
300,001 to 380,000. Each sign has two weights: one for a deep stock, and one for an empty stock.
"""

from math import exp, log
from typing import NamedTuple

from app.engine.monte_carlo import CELLS, TOUCHING
from app.solver.sliding.packed import Packing, Removal

# A move whose chance of winning is this much below the best is clearly worse: five points, and
# a little more for the noise of the planner's samples.
CLEARLY = 0.07

# The two weights count equally when this many cards stay in the stock.
_HALFWAY_STOCK = 4
_EARLIER_NEIGHBOURS = [[a for a, b in TOUCHING if b == cell] for cell in range(CELLS)]
_TOUCHING = frozenset(TOUCHING)

# Removals that can be made together, removals in all, the position, and those removals.
_Mobility = tuple[int, int, bytes, list[Removal]]


class _Model(NamedTuple):
    most_cards: int  # in a round: larger ones are many, and spend pairs better kept for later
    sampled_from: int  # with this many unseen cards or fewer, sampled stocks are worth their cost
    lines: int  # how many positions the lookahead follows at each step
    steps: int
    weights: dict[str, tuple[float, float]]


_MONTE_CARLO = _Model(
    most_cards=6,
    sampled_from=27,
    lines=3,
    steps=4,
    weights={
        "base": (7.390, 6.931),
        "cards dealt": (0.068, 0.410),
        "no move in sight": (-1.341, -1.256),
        "choice of moves": (0.038, 0.333),
        "scarcity 0": (-0.445, 0.650),
        "scarcity 1": (-0.981, -0.336),
        "scarcity 2": (-1.054, -1.897),
        "scarcity 3": (0.050, -1.155),
        "scarcity 4": (-1.169, -4.074),
        "luck": (0.316, 0.002),
        "luck when needed": (0.868, 1.429),
        "near misses": (0.058, 0.009),
        "frozen cells": (0.021, 0.038),
        "ranks in play": (-0.401, -0.508),
        "last pairs": (0.422, 0.313),
        "last pairs far apart": (-0.390, -0.284),
        "last pairs stalled": (-1.119, -1.671),
        "height of stalled pairs": (0.050, 0.077),
    },
)
_THIRTEENS = _Model(
    most_cards=4,
    sampled_from=9,
    lines=1,
    steps=3,
    weights={
        "base": (0.345, 0.402),
        "cards dealt": (0.310, 0.524),
        "no move in sight": (-1.233, -0.761),
        "choice of moves": (0.106, 0.812),
        "scarcity 0": (-0.285, -0.305),
        "scarcity 1": (-1.235, -1.334),
        "scarcity 2": (-0.841, -2.403),
        "scarcity 3": (-2.412, -4.558),
        "luck": (-0.343, 1.822),
        "luck when needed": (1.227, -0.239),
        "near misses": (0.001, 0.370),
        "frozen cells": (0.018, -0.024),
        "ranks in play": (0.247, 0.294),
        "last pairs": (1.016, -0.547),
        "last pairs far apart": (-0.124, -0.809),
        "last pairs stalled": (-1.204, -2.743),
        "height of stalled pairs": (0.028, 0.002),
        "lone cards": (-0.461, -0.239),
    },
)


class Outlook:
    def __init__(self, packing: Packing, unseen: bytes) -> None:
        self._packing = packing
        self._model = _THIRTEENS if packing.lone else _MONTE_CARLO
        self._unseen = unseen
        self._in_stock = [unseen.count(rank) for rank in range(256)]
        self._mobilities: dict[bytes, _Mobility] = {}
        self.most_cards = self._model.most_cards
        self.sampled_from = self._model.sampled_from

    def score(self, known: bytes) -> float:
        """The estimated chance of winning, from the ranks left face up and the unseen ones only."""
        if self._packing.is_locked(known, self._unseen):
            return 0.0
        dealt = min(CELLS - len(known), len(self._unseen))
        signs = self._signs(known, dealt)
        late = _HALFWAY_STOCK / (_HALFWAY_STOCK + len(self._unseen) - dealt)
        log_odds = sum(
            signs[name] * (deep + late * (empty - deep))
            for name, (deep, empty) in self._model.weights.items()
        )
        return 1 / (1 + exp(-log_odds))

    def _signs(self, known: bytes, dealt: int) -> dict[str, float]:
        last_pairs = self._last_pairs(known)
        wanted, lone = self._packing.wanted, self._packing.lone
        removals = self._mobility(known)[3]
        scarcity = self._scarcity(known)
        luck = self._luck(known, dealt)
        stalled = [a for a, b in last_pairs if b - a < 4 and (a, b) not in _TOUCHING]
        partners = known.translate(wanted)
        return {
            "base": 1,
            "cards dealt": dealt,
            "no move in sight": not removals,
            "choice of moves": log(1 + len(removals)),
            **{f"scarcity {step}": value for step, value in enumerate(scarcity)},
            "luck": luck,
            "luck when needed": luck * scarcity[2],
            # One removal between such partners can make them touch.
            "near misses": sum(
                a == b for apart in (7, 8) for a, b in zip(partners, known[apart:], strict=False)
            ),
            # Cards above the first removal cannot move.
            "frozen cells": min((a for _, a, _ in removals), default=CELLS),
            "ranks in play": sum(
                rank not in lone and (rank in known or self._in_stock[rank] > 0)
                for rank in range(1, 14)
            ),
            "last pairs": len(last_pairs),
            "last pairs far apart": sum(b - a > 8 for a, b in last_pairs),
            # Too close to meet across two rows: what lies between them has to go first.
            "last pairs stalled": len(stalled),
            "height of stalled pairs": sum(CELLS - 1 - a for a in stalled),
            "lone cards": sum(map(known.count, lone)),
        }

    def _mobility(self, known: bytes) -> _Mobility:
        if (found := self._mobilities.get(known)) is None:
            removals = self._packing.removals(known)
            used = together = 0
            for cells, _, _ in removals:
                if not used & cells:
                    used |= cells
                    together += 1
            found = self._mobilities[known] = together, len(removals), known, removals
        return found

    def _scarcity(self, known: bytes) -> list[float]:
        """Now, and after each further round of one removal: 1, halved for each removal in hand.

        Dealt cards are left out, so this is the play that is certain whatever the stock brings.
        """
        lines = [self._mobility(known)]
        found = [0.5 ** lines[0][0]]
        for _ in range(self._model.steps):
            after = {
                ranks[:a] + ranks[a + 1 : b] + ranks[b + 1 :]
                for _, _, ranks, removals in lines
                for _, a, b in removals
            }
            lines = sorted(map(self._mobility, after), reverse=True)[: self._model.lines]
            found.append(0.5 ** lines[0][0] if lines else 1.0)
        return found

    def _luck(self, known: bytes, dealt: int) -> float:
        """How many of the dealt cards can be expected to land beside a known partner."""
        wanted, size = self._packing.wanted, len(known)
        partners = sum(
            self._in_stock[wanted[rank]]
            for cell in range(size, size + dealt)
            for rank in {known[a] for a in _EARLIER_NEIGHBOURS[cell] if a < size}
        )
        return partners / len(self._unseen)

    def _last_pairs(self, known: bytes) -> list[tuple[int, int]]:
        """The cells of face-up cards that have no partner left but each other."""
        wanted, left = self._packing.wanted, known + self._unseen
        return [
            (a, b)
            for a, rank in enumerate(known)
            if self._packing.is_in_last_pair(rank, left)
            and (b := known.find(wanted[rank], a + 1)) > 0
        ]
