"""Counting hints. Each one that is shown has been counted, and one hinted round is counted once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from app.engine.errors import Refusal
from app.engine.game import HINT, Game, moves_in
from app.engine.moves import STOCK
from app.engine.stocks import Consolidate
from app.services.caller import Caller
from app.solver.answers import Hint
from app.solver.sliding.reasons import rest_of

# Finds the hint for a game's present position.
Finder = Callable[[Caller, Game], Awaitable[Hint]]


def last_hinted_round(game: Game) -> Game | None:
    """The game at the last hint before its last consolidation, if no other came between them."""
    entries = [moves_in(entry)[0] for entry in game.log]
    marks = [version for version, entry in enumerate(entries) if entry == STOCK][-2:]
    start, end = [0, 0, *marks][-2:]
    hinted = [version for version in range(start, end) if entries[version] == HINT]
    return game.as_at(hinted[-1]) if hinted else None


async def already_counted(caller: Caller, game: Game, find: Finder) -> Hint | None:
    """What is left of the latest hint, if the player has made no move but those of its plan."""
    if HINT not in game.log or not game.legal:
        return None
    if game.log[-1] == HINT:
        return await find(caller, game)
    if not isinstance(game.rules.stock, Consolidate):
        return None  # only there is a hint a round of several moves
    hinted = game.as_at(game.version - game.log[::-1].index(HINT))
    chosen = {moves_in(step.entry)[0] for step in game.line[len(hinted.line) :]}
    if STOCK in chosen or game.line[: len(hinted.line)] != hinted.line:
        return None
    hint = await find(caller, hinted)
    if not chosen <= set(hint.plan):
        return None
    return rest_of(game.rules, hint, game.state, game.moves[len(hinted.moves) :])


async def prepare(caller: Caller, game: Game, version: int | None, find: Finder) -> Hint | None:
    """Finds a hint before it is logged, so that one which can't be given costs nothing.

    Returns it only if it has been counted already, and so must not be logged again.
    """
    if version not in (None, game.version) or not game.legal:
        return None
    if hint := await already_counted(caller, game, find):
        return hint
    await find(caller, game)
    return None


async def still_showing(caller: Caller, game: Game, find: Finder) -> Hint | None:
    """Like `already_counted`, for a page that can do without it if the coach is busy."""
    with suppress(Refusal):
        return await already_counted(caller, game, find)
    return None
