"""A mistake that the coach has named comes back as a puzzle: one for each deal."""

import time

from app.engine.game import Game
from app.engine.stocks import Consolidate
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.learning.kinds import MISTAKE, Exercise, unplayed
from app.solver.review import positions
from app.store import exercises
from app.store.transaction import Tx


async def keep(caller: Caller, game: Game, step: int) -> bool:
    """Stores the position after `step` moves as the deal's puzzle. Returns whether it has one."""
    if not isinstance(game.rules.stock, Consolidate):
        return False  # an exercise is stored as a grid and a stock
    if await caller.read(_lacks, game):
        return await caller.write_if_possible(_add, game, step, time.time())
    return True


def _lacks(tx: Tx, token: str, game: Game) -> bool:
    player = find_player(tx, token)
    return bool(player and not exercises.find(tx, player.id, game.rules.slug, MISTAKE, game.deal))


def _add(tx: Tx, token: str, game: Game, step: int, now: float) -> None:
    if (player := find_player(tx, token)) and _lacks(tx, token, game):
        start = positions(game.rules, game.deal, game.moves[:step])[-1]
        exercises.save(
            tx, player.id, unplayed(Exercise(game.rules, MISTAKE, game.deal), start, now)
        )
