"""A mistake that the coach has named comes back as a puzzle: one for each deal."""

import time
from collections.abc import Sequence

from app.engine.game import Game
from app.engine.moves import Move
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.learning.kinds import MISTAKE, start_of
from app.solver.mistake_kinds import kind_of
from app.store import exercises
from app.store.exercises import SavedExercise
from app.store.transaction import Tx


def add(
    tx: Tx, player_id: int, game: Game, step: int, now: float, win: Sequence[Move] = ()
) -> str | None:
    """Store the position after `step` moves as the deal's puzzle, and return the mistake's kind.

    The next move must be proved to lose. Pass the review's `win` if it is at hand: it spares the
    puzzle's first hint a search. A puzzle that the deal already has keeps its start and its play.
    """
    rules, moves = game.rules, game.moves
    if step >= len(moves):
        return None
    start = game.back_to(step).state
    kind = kind_of(rules, start, moves[step])
    saved = exercises.find(tx, player_id, rules.slug, MISTAKE, game.deal)
    if saved and (saved.losing_move or start_of(saved).piles != start.piles):
        return kind
    saved = saved or SavedExercise(
        rules.slug,
        MISTAKE,
        str(game.deal),
        rules.version,
        cells="",
        stock="",
        log="",
        played_at=now,
    )
    puzzle = saved._replace(
        moves=" ".join(moves[:step]), losing_move=moves[step], mistake_kind=kind, win=" ".join(win)
    )
    exercises.save(tx, player_id, puzzle)
    return kind


async def keep(caller: Caller, game: Game, step: int, win: Sequence[Move] = ()) -> bool:
    """Like `add`, for the caller. Returns whether the deal has a puzzle."""
    if await caller.read(_lacks, game):
        return await caller.write_if_possible(_add_own, game, step, time.time(), win)
    return True


def _lacks(tx: Tx, token: str, game: Game) -> bool:
    player = find_player(tx, token)
    return bool(player and not exercises.find(tx, player.id, game.rules.slug, MISTAKE, game.deal))


def _add_own(tx: Tx, token: str, game: Game, step: int, now: float, win: Sequence[Move]) -> None:
    if player := find_player(tx, token):
        add(tx, player.id, game, step, now, win)
