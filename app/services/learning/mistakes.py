"""A mistake that the coach has named comes back as a puzzle: one for each deal."""

import time

from app.engine.game import Game
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.learning.kinds import MISTAKE
from app.store import exercises
from app.store.exercises import SavedExercise
from app.store.transaction import Tx


def add(tx: Tx, player_id: int, game: Game, step: int, now: float) -> None:
    """Store the position after `step` moves as the deal's puzzle, unless the deal has one."""
    rules, moves = game.rules, game.moves
    if exercises.find(tx, player_id, rules.slug, MISTAKE, game.deal):
        return
    puzzle = SavedExercise(
        rules.slug,
        MISTAKE,
        str(game.deal),
        rules.version,
        cells="",
        stock="",
        log="",
        played_at=now,
        moves=" ".join(moves[:step]),
        losing_move=moves[step] if step < len(moves) else "",
    )
    exercises.save(tx, player_id, puzzle)


async def keep(caller: Caller, game: Game, step: int) -> bool:
    """Like `add`, for the caller. Returns whether the deal has a puzzle."""
    if await caller.read(_lacks, game):
        return await caller.write_if_possible(_add_own, game, step, time.time())
    return True


def _lacks(tx: Tx, token: str, game: Game) -> bool:
    player = find_player(tx, token)
    return bool(player and not exercises.find(tx, player.id, game.rules.slug, MISTAKE, game.deal))


def _add_own(tx: Tx, token: str, game: Game, step: int, now: float) -> None:
    if player := find_player(tx, token):
        add(tx, player.id, game, step, now)
