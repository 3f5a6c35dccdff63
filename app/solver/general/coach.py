"""A coach for any game. It is given the view, so it can't know an unseen card."""

from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import dropwhile, islice

from app.engine.cards import Card
from app.engine.moves import STOCK, Move, cards_of, ends
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import Hint, Solution, Verdict
from app.solver.general.outcomes import freed_by, plain_outcome
from app.solver.general.search import Node, explore
from app.solver.general.steps import (
    awaits_a_shuffle,
    commitments,
    endless_stock,
    forced_move,
    rewound,
    steps,
)

_LOOKAHEAD = 1000  # positions
_DELAY = 30  # points against each step before a card turns up
_MOST_UNDOABLE = 6  # steps in a row that could be taken back

Solver = Callable[[Table], Solution]


def advise(rules: Solitaire, view: Table, solve: Solver) -> Hint:
    """The first move of the line that it prefers, if following such lines gets anywhere.

    A search may change its mind after a move, and so lead in a circle. Where it would, the coach
    takes the shortest way to progress instead, which is shorter still after each move.
    """
    verdict, line = _preferred(rules, view, solve)
    if not _gets_on(rules, view, line, solve):
        is_sure, line = _shortest_way_on(rules, view)
        verdict = "unknown" if verdict == "winnable" else verdict
        if not line:
            reason = Phrase("no way on" if is_sure else "no way on in sight")
            return Hint((rules.moves(view)[-1],), reason)
    return Hint((line[0],), _reason(rules, view, line, verdict))


def _preferred(rules: Solitaire, view: Table, solve: Solver) -> tuple[Verdict, list[Move]]:
    """With nothing unseen, a win if the solver finds one. Otherwise the best line in sight."""
    start, stock = view, endless_stock(rules)
    if stock and not view.unseen[rules.stock_pile]:
        start = rewound(rules, view)  # so that it keeps to one line while the stock is turned
    is_hidden = any(view.unseen) or awaits_a_shuffle(rules, view)
    verdict, line = Solution("unknown") if is_hidden else solve(start)
    if verdict == "unwinnable":
        line = next((step for step, _ in steps(rules, start)), ())
        if stock and stock.cards > 1 and start != view:
            verdict = "unknown"  # the rest of this pass shows cards that a new one would not
    moves = list(line or _best_line(rules, start))
    return verdict, moves if start == view else _from_mid_pass(rules, view, start, moves)


def _from_mid_pass(rules: Solitaire, view: Table, start: Table, line: list[Move]) -> list[Move]:
    """A line from the start of a pass, with its first turns counted from where the stock is."""
    rest = list(dropwhile(lambda move: move == STOCK, line))
    if not rest or (rest == line and rest[0] in rules.moves(view)):
        return rest
    ready, turns = reduce(rules.apply, line[: -len(rest)], start), []
    while view != ready:
        view = rules.apply(view, STOCK)
        turns.append(STOCK)
    return turns + rest


@lru_cache(maxsize=64)
def _best_line(rules: Solitaire, view: Table) -> list[Move]:
    """To the best position found beyond some progress. A card that turns up stays unknown."""
    if forced := forced_move(rules, view):
        return [forced]
    face_down = [view.unseen[pile] for pile in rules.tableau]

    def appeal(node: Node) -> tuple[bool, int, int]:
        """Lower is better. Moves that can wait until a card has turned up may prove needless."""
        shown = (
            it
            for it in node.path()
            if [it.table.unseen[pile] for pile in rules.tableau] != face_down
        )
        delay = next((it.depth for it in shown), 0) if any(face_down) else 0
        return not delay, node.points + _DELAY * delay, node.depth

    nodes = sorted(islice(explore(rules, view, is_view=True), _LOOKAHEAD), key=appeal)
    best = next((node for node in nodes if _is_progress(rules, view, node.table)), None)
    return best.moves() if best else []


def _is_progress(rules: Solitaire, view: Table, later: Table) -> bool:
    """Whether the game has been won, or has changed in a way that can't be taken back."""
    is_changed = later.unseen != view.unseen or commitments(rules, later) != commitments(
        rules, view
    )
    return is_changed or not rules.cards_left(later)


def _gets_on(rules: Solitaire, view: Table, line: list[Move], solve: Solver) -> bool:
    """Whether following the preferred lines, a move at a time, soon makes progress."""
    later = view
    for _ in range(_MOST_UNDOABLE):
        for move in line:
            later = rules.apply(later, move)
            if _is_progress(rules, view, later):
                return True
            if move != STOCK:
                break
        if not line or later == view:
            return False
        line = _preferred(rules, later, solve)[1]
    return False


def _shortest_way_on(rules: Solitaire, view: Table) -> tuple[bool, list[Move]]:
    """Whether the search finished, and the fewest moves that make progress, if it found any."""
    lines: dict[Table, list[Move]] = {view: []}
    tables = [view]
    while tables and len(lines) < _LOOKAHEAD:
        farther = []
        for table in tables:
            for move in rules.moves(table):
                if (after := rules.apply(table, move)) not in lines:
                    lines[after] = [*lines[table], move]
                    if _is_progress(rules, view, after):
                        return True, lines[after]
                    farther.append(after)
        tables = farther
    return not tables, []


def _reason(rules: Solitaire, view: Table, line: list[Move], verdict: Verdict) -> Phrase:
    move = line[0]
    step, after = rules.instruction(move), rules.apply(view, move)
    if verdict == "unwinnable":
        return Phrase("hopeless", step=step)
    freed = [] if move == STOCK else freed_by(rules, view, after)
    if verdict == "winnable":
        outcome = Phrase("wins from there" if rules.cards_left(after) else "clears")
        if freed and cards_of(move):
            outcome = Phrase("advice", step=Phrase("frees", freed=freed[:1]), outcome=outcome)
    elif rules.takes_skill:
        outcome = _outcome(rules, view, after, line, freed)
    else:
        return step
    return Phrase("advice", step=step, outcome=outcome)


def _outcome(
    rules: Solitaire, view: Table, after: Table, line: list[Move], freed: list[Card]
) -> Phrase:
    """The most useful thing that is true of a line's first move."""
    now = rules.moves(view)
    aims = [(cards_of(it) or ends(it))[0][:2] for it in line[1:] if it != STOCK and it not in now]
    if any(after.unseen[pile] < view.unseen[pile] for pile in rules.tableau):
        return Phrase("turns a card up")
    if useful := [card for card in aims if card in freed]:
        return Phrase("frees", freed=useful[:1])
    if (left := rules.cards_left(after)) < rules.cards_left(view):
        return Phrase("leaves cards", count=left) if left else Phrase("clears")
    if others := [card for card in aims if not line[0].startswith(card)]:
        return Phrase("toward a card", aim=others[0])
    return plain_outcome(rules, view, line[0])
