"""The turning points of a win: where the obvious move would have lost, and where luck saved it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from app.engine.moves import STOCK, Move, ends
from app.engine.solitaire import Solitaire
from app.engine.stocks import Redeal
from app.engine.table import Table
from app.solver.adviser import Adviser
from app.solver.general.casual import choices
from app.solver.general.chances import SHUFFLES, Chance, chance_of, how_many, shuffles
from app.solver.general.hindsight import is_all_known

T = TypeVar("T")

# At full effort.
_OBVIOUS_MOVES_TRIED = 60
_GAMBLES_TRIED = 10
_SHUFFLES_FOR_A_FIRST_LOOK = 6

_MOST_TRAPS = 2  # that a review shows
_LUCKY = 5  # times in ten, at the most


class CloseCall(NamedTuple):
    """It has either a trap or a chance."""

    step: int  # the moves made before it
    trap: Move = ""  # an obvious move that is proved to lose, and that the player passed over
    chance: Chance | None = None  # that the move which was played had


def close_calls(
    expert: Adviser[Any], tables: Sequence[Table], moves: Sequence[Move], effort: float
) -> tuple[CloseCall, ...]:
    """In the order of play."""
    traps = list(islice(_traps(expert, tables, moves, effort), _MOST_TRAPS))
    lucky = _luckiest(expert, tables, moves, effort)
    return tuple(sorted([*traps, *filter(None, [lucky])], key=lambda call: call.step))


def obvious_moves(rules: Solitaire, table: Table) -> list[Move]:
    """Those that look best to a quick player, who thinks no further."""
    found = choices(rules, table)
    keenest = max((keenness for keenness, _ in found), default=0)
    return sorted(move for keenness, move in found if keenness == keenest)


def _traps(
    expert: Adviser[Any], tables: Sequence[Table], moves: Sequence[Move], effort: float
) -> Iterator[CloseCall]:
    """First where the player did something less obvious; then where several moves looked alike."""
    rules = expert.rules
    seen_through: list[CloseCall] = []
    alike: list[CloseCall] = []
    for step, played in enumerate(moves):
        obvious, card = obvious_moves(rules, tables[step]), ends(played)[0] or None
        others = (it for it in obvious if it not in (STOCK, played) and ends(it)[0] != card)
        (alike if played in obvious else seen_through).extend(CloseCall(step, it) for it in others)
    most = how_many(_OBVIOUS_MOVES_TRIED, effort)
    found: list[CloseCall] = []
    for call in [*_spread(seen_through, most), *_spread(alike, most)][:most]:
        after = rules.apply(tables[call.step], call.trap)
        is_new = all(call.trap != it.trap and call.step != it.step for it in found)
        if is_new and expert.glance(after, effort) == "unwinnable":
            found.append(call)
            yield call


def _luckiest(
    expert: Adviser[Any], tables: Sequence[Table], moves: Sequence[Move], effort: float
) -> CloseCall | None:
    """The move that showed new cards with the least chance, if that chance was poor."""
    rules, first_look = expert.rules, _SHUFFLES_FOR_A_FIRST_LOOK

    def chance(step: int, start: int, tried: int) -> Chance:
        others = islice(shuffles(rules, tables[step]), start, start + tried)
        return chance_of([expert.outcome(rules.apply(it, moves[step]), effort) for it in others])

    def is_gamble(step: int) -> bool:
        is_redeal = moves[step] == STOCK and isinstance(rules.stock, Redeal)
        shows_cards = is_redeal or tables[step].unseen != tables[step + 1].unseen
        return shows_cards and not is_all_known(rules, tables[step])

    tried = how_many(SHUFFLES, effort)
    gambles = _spread(list(filter(is_gamble, range(len(moves)))), how_many(_GAMBLES_TRIED, effort))
    if not gambles or not Chance(0, 0, tried).is_worth_telling:
        return None
    step = min(reversed(gambles), key=lambda it: chance(it, 0, first_look).tenths[1])
    # Fresh shuffles, as the first ones picked this move for doing badly in them.
    found = chance(step, first_look, tried)
    is_lucky = found.is_worth_telling and found.tenths[1] <= _LUCKY
    return CloseCall(step, chance=found) if is_lucky else None


def _spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many, from all through the list."""
    return items if len(items) <= most else [items[n * len(items) // most] for n in range(most)]
