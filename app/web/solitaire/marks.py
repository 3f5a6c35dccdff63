"""Marks on cards and piles: where a hint, a mistake or a picked card's targets are shown."""

from collections.abc import Iterable

from app.engine.moves import Move, cards_of, ends, is_card
from app.solver.answers import Hint

# The `data-*` attributes of one card, each as a name and a value.
Marks = tuple[tuple[str, str], ...]
# By a card's name; or by a pile's number, which stands for its top card or its empty place.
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
