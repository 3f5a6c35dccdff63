"""Why the coach makes a move. A reason names only cards of its line, which have all been seen."""

from app.engine.games.klondike import Klondike
from app.engine.moves import HOME, STOCK, Move, ends, is_card
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.general.outcomes import plain_outcome
from app.solver.klondike.coach.position import (
    ACES,
    TO_HOME,
    Line,
    Position,
    after,
    bit,
    fitting,
    followed,
    hiding_of,
    options,
    position_of,
    safe,
    within_reach,
)
from app.solver.klondike.coach.spelling import card_of, place_for
from app.solver.klondike.piles import STOCK_PILE


def outcome(rules: Klondike, table: Table, line: Line, move: Move) -> Phrase:
    """`move` is the first that the line's first step needs."""
    step, hiding, position = line[0], hiding_of(table), position_of(table, rules.stock.cards)
    if move == STOCK:
        place = place_for(rules, table, step)
        if is_card(place):
            return Phrase("coming for a card", aim=card_of(step), onto=place)
        return Phrase("coming for home" if place == HOME else "coming for a gap", aim=card_of(step))
    if ends(move)[0] != card_of(step):
        return Phrase("opens the way home", aim=card_of(step))
    if bit(step) & hiding:
        return Phrase("turns a card up")
    if step >= TO_HOME and bit(step) & ACES:
        return Phrase("starts a foundation")
    if opened := _opened(position, line, hiding):
        return opened
    if step >= TO_HOME and bit(step) & safe(position.home):
        return Phrase("no column needs it")
    # A line may play a card just because this is a good time for it.
    is_needed = not followed(position, line[1:], hiding)
    if is_needed and (lifted := [later for later in line if bit(later) & hiding]):
        return Phrase("toward a hidden card", aim=card_of(lifted[0]))
    end = followed(position, line, hiding)
    if end and not (hiding or end.talon or table.unseen[STOCK_PILE]):
        return Phrase("all can go home")
    if is_needed:
        return Phrase("toward a card", aim=card_of(line[-1]))
    return plain_outcome(rules, table, move)


def _opened(position: Position, line: Line, hiding: int) -> Phrase | None:
    """The first of the line's later steps that its first step helps."""
    then = after(position, line[0], hiding)
    room = fitting(then.ends) & ~fitting(position.ends)
    homing = options(then)[0] & ~options(position)[0]
    reached = within_reach(then) & ~within_reach(position)
    for step in line[1:]:
        if bit(step) == bit(line[0]):
            continue
        if bit(step) & reached:
            return Phrase("brings within reach", aim=card_of(step))
        if bit(step) & (room if step < TO_HOME else homing):
            code = "makes room" if step < TO_HOME else "opens the way home"
            return Phrase(code, aim=card_of(step))
    return None
