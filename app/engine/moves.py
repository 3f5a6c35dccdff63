"""How moves are spelled. They name cards, so a click that arrives late can't hit another card.

`7H-7S` removes a pair, and `KD` a lone card. `7H>8S` puts the 7H on the 8S, `7H>home` on its
foundation, and `KS>3` on pile 3. `>cell` and `>waste` are like `>home`. Where faces repeat, a card
is named with its pile: `7S@3>5`.
"""

import re

from app.engine.cards import Card

Move = str

STOCK = "stock"
UNDO = "undo"
REDO = "redo"
FINISH = "finish"  # all the moves that are left, once there is nothing to decide
HOME = "home"

# The pile's number is as short as it can be, so that `7S@3 10S` can be read without its space.
_CARD = r"(?:[A2-9TJQK]|10)[CDHS](?:@[0-9]{1,2}?)?"
_REMOVAL = re.compile(rf"({_CARD})(?:[-–,+/]?({_CARD}))?")
_ARROW = r"(?:[-=]?>|[-–→,/]|TO|INTO|ONTO|ON)?"
_PUT = re.compile(rf"({_CARD}){_ARROW}(?:({_CARD})|(?:FREE)?(HOME|CELL|WASTE)|([0-9]{{1,2}}))")


def removal(*cards: Card) -> Move:
    """The one spelling of a pair, whichever card was picked first; or of a lone card."""
    return "-".join(sorted(cards))


def cards_of(move: Move) -> list[Card]:
    """The cards that a move removes."""
    return [] if move in (STOCK, "") or ">" in move else move.split("-")


def ends(move: Move) -> tuple[Card, str]:
    """The card that a move puts somewhere, and where: a card, a word or a pile's number.

    Both are empty for any other move.
    """
    card, arrow, target = move.partition(">")
    return (card, target) if arrow else ("", "")


def is_card(target: str) -> bool:
    return target[1:2].isupper()


def read_removal(typed: str) -> Move | None:
    """The removal that is spelled by text in capitals, without spaces."""
    found = _REMOVAL.fullmatch(typed)
    return removal(*map(_with_t, filter(None, found.groups()))) if found else None


def read_put(typed: str) -> Move | None:
    """The move to another pile that is spelled by text in capitals, without spaces."""
    if not (found := _PUT.fullmatch(typed)):
        return None
    card, onto, word, pile = found.groups()
    target = _with_t(onto) if onto else word.lower() if word else int(pile)
    return f"{_with_t(card)}>{target}"


def _with_t(card: str) -> Card:
    return "T" + card[2:] if card.startswith("10") else card
