"""Which line the coach follows.

The first of these that applies decides, unless the game can already finish itself:

1. Send home a card that no column can need, once the cards that it waits for are safe too. At draw
   three, this is only for cards in the columns.
2. Move a run off a hidden card, unless it starts with a King. At draw three, this is only until the
   stock has been seen: after that, a card of the talon may have more need of the place.
3. While some of the stock is unseen, turn it. At draw one, first turn up a card if that takes only
   one or two moves.
4. Search for the best line that turns up a card, or with none left, for one that empties the talon
   (`lines`). At draw three, the best few are then compared by what they leave (`prospects`). There,
   taking a card changes which others come up, so an Ace on the waste waits if that looks better.
5. Take the shortest way to any progress, even if it is useless (`escape`).

Hints never lead in a circle. The search of rule 4 may change its mind after a step. So before a
move that could be undone, the coach follows its own hints ahead, to one that can't be. If they
don't get there, it uses rule 5, whose search is complete: each move leaves a shorter way.

Rule 5 also proves a dead end where the engine's bounded search for one gave up. The hint then says
that the game can't be won, and its move is legal but useless.
"""

from functools import lru_cache

from app.engine.games.klondike import Klondike
from app.engine.moves import STOCK
from app.engine.table import Table
from app.solver.klondike.coach.escape import ways_on
from app.solver.klondike.coach.lines import LAST_TRY, USUAL, Beam, Found, good_lines
from app.solver.klondike.coach.outlook import Outlook
from app.solver.klondike.coach.position import (
    ACES,
    KINGS,
    TO_HOME,
    Line,
    Position,
    after,
    bit,
    followed,
    hiding_of,
    members,
    options,
    position_of,
    safe,
    set_of,
    steps_of,
)
from app.solver.klondike.coach.prospects import prospect
from app.solver.klondike.coach.spelling import card_of, first_move, turns_before
from app.solver.klondike.piles import (
    STOCK_PILE,
    WASTE,
    face_down,
    face_up,
)

_UNSEEN_STOCK = Beam(2, 8, 4)  # for what is plain to see before the stock has been looked through
_MOST_UNDOABLE = 16  # moves in a row that could be taken back

# The search's caches go by the outlook's identity.
_outlook = lru_cache(maxsize=8)(Outlook)


@lru_cache(maxsize=64)
def chosen_line(rules: Klondike, table: Table) -> Line:
    """Empty if the stock is still to be looked through, or if the game is lost."""
    line = _preferred(rules, table)
    if table.unseen[STOCK_PILE] or _gets_on(rules, table, line):
        return line
    ways = ways_on(position_of(table, rules.stock.cards), hiding_of(table))
    return min(ways, key=lambda way: turns_before(rules, table, way[0]), default=())


def line_after_turning(rules: Klondike, table: Table, line: Line) -> Line:
    """The line that the coach will take up when it stops turning the stock for this one.

    At draw three each turn changes what is within reach, and so the search. Without this, a player
    could be told to look for one card, and then for another.
    """
    later, start = line, table
    while later and turns_before(rules, table, later[0]):
        table = rules.apply(table, STOCK)
        later = chosen_line(rules, table)
    return later if later and turns_before(rules, start, later[0]) else line


def _gets_on(rules: Klondike, table: Table, line: Line) -> bool:
    """Whether following the preferred lines comes to a step that can never be undone.

    A search that keeps only its best lines may change its mind after a step. Without this check it
    could send a card home and take it back for ever.
    """
    for _ in range(_MOST_UNDOABLE):
        if not line:
            return False
        position = position_of(table, rules.stock.cards)
        if bit(line[0]) & (position.in_talon | position.bases | safe(position.home)):
            return True
        table = rules.apply(table, first_move(rules, table, line[0]))
        line = _preferred(rules, table)
    return False


def _preferred(rules: Klondike, table: Table) -> Line:
    position, outlook = position_of(table, rules.stock.cards), _outlook_of(table)
    homing, building = options(position)
    top = set_of(table.piles[WASTE][-1:])
    if (
        sure := homing
        & safe(position.home)
        & (position.up | (top if rules.stock.cards == 1 else 0))
    ):
        return (steps_of(sure, 0)[0],)
    is_unseen = bool(table.unseen[STOCK_PILE])
    # Which King gets an empty column is worth more thought.
    if building & outlook.hiding & ~KINGS and (is_unseen or position.draw == 1):
        steps = steps_of(homing & outlook.hiding, building & outlook.hiding)
        return (max(steps, key=lambda step: outlook.score(after(position, step, outlook.hiding))),)
    if is_unseen:
        looks = outlook.hiding and position.draw == 1
        found = _best_line(outlook, position, _UNSEEN_STOCK) if looks else None
        return found.line if found else ()
    found = _best_line(outlook, position, USUAL) or _best_line(outlook, position, LAST_TRY)
    ace = steps_of(top & ACES, 0)
    if ace and not (found and found.line[0] == ace[0]):
        other = _best_line(outlook, after(position, ace[0], outlook.hiding), USUAL)
        if not found or (other and other.worth >= found.worth):
            return tuple(ace)
    return _handiest(rules, table, position, found.line) if found else ()


def _best_line(outlook: Outlook, position: Position, beam: Beam) -> Found | None:
    lines = good_lines(outlook, position, beam)
    if position.draw > 1 and outlook.hiding:
        # A point against each step keeps a plain move from waiting for next to nothing.
        lines = [it._replace(worth=prospect(outlook, it.position) - len(it.line)) for it in lines]
    return max(lines, key=lambda it: it.worth, default=None)


def _outlook_of(table: Table) -> Outlook:
    """The hidden cards go in as a set, so their made-up order is lost."""
    hidden = set_of(sum(face_down(table), table.piles[STOCK_PILE][: table.unseen[STOCK_PILE]]))
    depth = {up[0]: down for up, down in zip(face_up(table), table.unseen, strict=False) if down}
    hiding = hiding_of(table)
    return _outlook(hidden, hiding, bytes(depth[card_of(card)] for card in members(hiding)))


def _handiest(rules: Klondike, table: Table, position: Position, line: Line) -> Line:
    """The same line, started with the step that needs the fewest turns of the stock."""
    hiding = hiding_of(table)
    if rules.stock.cards == 1:
        # The search sends every safe card home. Those that this line doesn't need can wait.
        for at in reversed(range(len(line) - 1)):
            shorter = line[:at] + line[at + 1 :]
            if line[at] >= TO_HOME and followed(position, shorter, hiding):
                line = shorter
    end = followed(position, line, hiding)
    orders = [
        (line[at], *line[:at], *line[at + 1 :])
        for at in (len(line) - 1, *range(len(line) - 1))
        if not at or not bit(line[at]) & position.home
    ]
    return min(
        (order for order in orders if followed(position, order, hiding) == end),
        key=lambda order: turns_before(rules, table, order[0]),
    )
