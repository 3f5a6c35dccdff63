"""Looking back with the solver: a review, a winning line, a friend's replay."""

import time
from contextlib import suppress

from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.machinery.searches import Busy
from app.machinery.shared import if_ready
from app.services.caller import Caller
from app.services.solitaire import findings, finished
from app.services.solitaire.finished import Finished, Replay
from app.solver.review import Review

PATIENCE = 20  # seconds


async def review(
    caller: Caller, rules: Solitaire, deal: int, attempt: int = 0, patience: float = PATIENCE
) -> tuple[Finished, Review | None]:
    """The game, and its review if that is ready in time. If it isn't, the search goes on."""
    ended = await caller.read(finished.find, rules, deal, attempt)
    found = await findings.stored(caller, ended.saved, ended.game)
    with suppress(TimeoutError, Busy):
        found = found or await if_ready(findings.search(caller, ended.saved, ended.game), patience)
    return ended, found


async def _whole_review(caller: Caller, rules: Solitaire, deal: int) -> tuple[Finished, Review]:
    ended, found = await review(caller, rules, deal)
    if found is None:
        raise Busy
    return ended, found


async def ask_for_a_win(caller: Caller, rules: Solitaire, deal: int) -> None:
    """Makes a loss final, if there is a win to show."""
    ended, found = await _whole_review(caller, rules, deal)
    if found.last_chance is None:
        raise Illegal(Phrase("no win to show"))
    await _make_final(caller, ended.game)


async def win_shown(
    caller: Caller, rules: Solitaire, deal: int
) -> tuple[tuple[Move, ...], int] | None:
    """Once it has been asked for: the winning line, and how far it follows the player's game."""
    ended, found = await _whole_review(caller, rules, deal)
    if not ended.shown_a_win or found.last_chance is None:
        return None
    return ended.game.moves[: found.last_chance] + found.win, found.last_chance


async def watch(caller: Caller, replay: Replay) -> None:
    if replay.makes_final:
        await _make_final(caller, replay.game)


async def _make_final(caller: Caller, game: Game) -> None:
    await caller.write(finished.accept_being_shown_a_win, game.rules, game.deal, time.time())
