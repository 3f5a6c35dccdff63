"""Verdicts and hints in a puzzle of any game. Unlike the coach at a deal, these see every card."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from app.engine.game import Game
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.stocks import Consolidate
from app.engine.table import Table
from app.solver.answers import Hint, Verdict
from app.solver.coach import adviser
from app.solver.sliding.hindsight import first_removals
from app.solver.sliding.reasons import after, round_hint

# Budgets, in positions.
_A_GLANCE = 2000
_A_HINT = 60_000
_AT_THE_START = 500_000  # where a win is known to exist


class Known(NamedTuple):
    """What is proved of a puzzle already, besides that its start can be won."""

    win: tuple[Move, ...] = ()  # from its start
    losing_move: Move = ""  # at its start


class Help(NamedTuple):
    verdict: Verdict
    hint: Hint | None = None  # if a win was found
    win: tuple[Move, ...] = ()  # one that begins with the hint, for later hints to follow


def verdict(game: Game, known: Known) -> Verdict:
    """Whether the present position can be won, by what is known and a short search."""
    if known.losing_move:
        lost = game.rules.apply(game.line[0].state, known.losing_move)
        if game.moves[:1] == (known.losing_move,) or any(it.state == lost for it in game.line):
            return "unwinnable"
    return _verdict_at(game, len(game.line) - 1, known)


def undos_to_choice(game: Game, known: Known) -> int:
    """How many undos lead back from a position with no win in sight to one that has a win.

    Where the stock consolidates, that is the start of a round.
    """
    last = len(game.line) - 1
    stops = list(range(last))
    if isinstance(game.rules.stock, Consolidate):
        stops = [index for index in stops if game.line[index].entry in ("", STOCK)]
    won, lost = 0, len(stops)
    while lost - won > 1:
        middle = (won + lost) // 2
        if _verdict_at(game, stops[middle], known) == "winnable":
            won = middle
        else:
            lost = middle
    return last - stops[won] if stops else 0


def known_help(game: Game, known: Known) -> Help | None:
    """The help that takes no long search: no win is left, or the known win passes through here."""
    if verdict(game, known) == "unwinnable":
        return Help("unwinnable")
    step = _steps_of(game.rules, game.line[0].state, known.win).get(game.state)
    if step is None or isinstance(game.rules.stock, Consolidate):
        return None
    return Help("winnable", _next_move(game.rules, known.win[step:]))


def search_for_help(rules: Solitaire, table: Table, is_start: bool) -> Help:
    """A hint that keeps the win. A hinted round is the fair coach's, if that one does."""
    expert, is_round = adviser(rules), isinstance(rules.stock, Consolidate)
    budget = _AT_THE_START if is_start else min(_A_HINT, expert.budget)
    if is_round:
        fair = expert.hint(table)
        if expert.solve(after(rules, table, fair.plan), _A_HINT).verdict == "winnable":
            return Help("winnable", fair)
    found, win = expert.solve(table, budget)
    if not win:
        return Help(found)
    if is_round:
        return Help(found, round_hint(rules, rules.as_seen(table), first_removals(win), found))
    return Help(found, _next_move(rules, win), win)


def _next_move(rules: Solitaire, win: tuple[Move, ...]) -> Hint:
    outcome = Phrase("wins from there" if win[1:] else "clears")
    return Hint(win[:1], Phrase("advice", step=rules.instruction(win[0]), outcome=outcome))


def _verdict_at(game: Game, index: int, known: Known) -> Verdict:
    start, table = game.line[0].state, game.line[index].state
    if table == start or table in _steps_of(game.rules, start, known.win):
        return "winnable"
    return _glance(game.rules, table)


@lru_cache(64)
def _steps_of(rules: Solitaire, start: Table, win: tuple[Move, ...]) -> dict[Table, int]:
    """Each position before a move of the win, with the moves before its last visit there."""
    tables = accumulate(win, rules.apply, initial=start)
    return dict(zip(tables, range(len(win)), strict=False))


@lru_cache(1024)
def _glance(rules: Solitaire, table: Table) -> Verdict:
    found = adviser(rules).examine(table, _A_GLANCE).verdict
    return "unwinnable" if found == "unknown" and rules.has_stalled(table) else found
