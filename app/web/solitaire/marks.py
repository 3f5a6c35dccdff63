"""Marks on cards and piles: where a hint, a mistake or a picked card's targets are shown."""

from collections.abc import Iterable

from app.engine.moves import STOCK, Move, cards_of, ends, is_card
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.solver.adviser import Comparison
from app.solver.answers import Hint

# The `data-*` attributes of one card, each as a name and a value.
Marks = tuple[tuple[str, str], ...]
# By a card's name; or by a pile's number, which stands for its top card or its empty place.
# In a review, `stock` stands for the stock.
Marked = dict[str, Marks]


def mark(marked: Marked, names: Iterable[str], attribute: str, value: str = "") -> None:
    for name in names:
        marked[name] = (*marked.get(name, ()), (attribute, value))


def named_by(move: Move) -> list[str]:
    """What to mark in order to show a move: its cards, and any pile that it names by number."""
    card, target = ends(move)
    if not card:
        return cards_of(move)
    return [card, target] if is_card(target) or target.isdigit() else [card]


def mark_hint(marked: Marked, hint: Hint, *, is_round: bool) -> None:
    """Marks the next move. Of a round, it also marks what to take and leave, and what will meet."""
    mark(marked, named_by(hint.move), "hint")
    if is_round:
        for turn, move in enumerate(hint.plan, 1):
            mark(marked, cards_of(move), "hint-take", str(turn))
        mark(marked, hint.leaves, "hint-leave")
        mark(marked, hint.meets, "hint-meets")


def moves_marked(**moves: Move) -> Marked:
    """The marks of a review, by attribute: `moves_marked(played="7H>8S")`."""
    marked: Marked = {}
    for attribute, move in moves.items():
        mark(marked, [STOCK] if move == STOCK else named_by(move), attribute)
    return marked


def better_play(rules: Solitaire, instead: Comparison) -> Marked:
    """Marks what a review's advice names: what to play, what to leave and what will meet."""
    moves = [move for move in instead.better if move != STOCK]
    # Each pair is there to be seen, but of other moves only the first and the last are named.
    shown = moves if moves and cards_of(moves[0]) else moves[:1]
    better = {name for move in shown for name in named_by(move)}
    if not rules.faces_repeat and moves[1:] and moves[-1] not in instead.played:
        better |= set(named_by(moves[-1]))
    marked: Marked = {}
    mark(marked, better | {STOCK} if instead.better[0] == STOCK else better, "advised")
    mark(marked, _to_leave(instead.advice) - better, "hint-leave")
    mark(marked, instead.meets, "hint-meets")
    return marked


def _to_leave(advice: Phrase) -> set[str]:
    parts = [part for part in advice.facts.values() if isinstance(part, Phrase)]
    return set(advice.facts.get("leave", ())).union(*map(_to_leave, parts))
