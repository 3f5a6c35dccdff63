"""From the search's steps back to the moves of the game."""

from app.engine.cards import SUITS, Card, value_of
from app.engine.games.klondike import Klondike
from app.engine.moves import HOME, STOCK, Move
from app.engine.table import Table
from app.solver.klondike.coach.position import CARDS, TO_HOME, Step
from app.solver.klondike.piles import GOES_ON, WASTE, column_ends, face_up, talon_of


def card_of(step: Step) -> Card:
    return CARDS[step % TO_HOME]


def turns_before(rules: Klondike, table: Table, step: Step) -> int:
    """How often the stock must be turned before the step can be taken."""
    talon, turned, draw = talon_of(table), len(table.piles[WASTE]), rules.stock.cards
    if card_of(step) not in talon:
        return 0
    needed, turns = talon.index(card_of(step)) + 1, 0
    while turned != needed:
        turned = min(turned + draw, len(talon)) if turned < len(talon) else 0
        turns += 1
    return turns


def place_for(rules: Klondike, table: Table, step: Step) -> str:
    """Of two cards that it could go on, the one that is further from going home."""
    if step >= TO_HOME:
        return HOME
    card, ends = card_of(step), column_ends(table)
    if card[0] == "K":
        return str(ends.index(""))
    home = {
        suit: len(table.piles[pile]) for suit, pile in zip(SUITS, rules.foundations, strict=True)
    }
    free = [end for end in ends if end in GOES_ON[card]]
    return max(free, key=lambda end: value_of(end) - home[end[1]])


def first_move(rules: Klondike, table: Table, step: Step) -> Move:
    """A step may have to start with turns of the stock, or by moving a run to its card's twin."""
    card = card_of(step)
    if turns_before(rules, table, step):
        return STOCK
    for up in face_up(table):
        if step >= TO_HOME and card in up[:-1]:
            cover = up[up.index(card) + 1]
            return f"{cover}>{next(twin for twin in GOES_ON[cover] if twin != card)}"
    return f"{card}>{place_for(rules, table, step)}"
