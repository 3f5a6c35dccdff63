"""Keeping moves that another device got ahead of, as a practice game beside the one that counts."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.machinery.limits import ACTIONS_A_GAME, GAMES_A_DEAL
from app.services import preferences
from app.services.caller import Caller
from app.services.challenges import finishes
from app.services.identity import find_player
from app.services.solitaire import results
from app.store import games
from app.store.games import SavedGame
from app.store.transaction import Tx


class Branch(NamedTuple):
    """Actions that were played on a device from some version of a game onwards."""

    version: int
    actions: Sequence[str]
    seconds: float  # that the whole game had taken there
    automatic: bool | None  # whether moves played themselves


async def keep(caller: Caller, rules: Solitaire, deal: int, branch: Branch) -> int:
    """Store a branch as a practice game, and return its attempt. A repeat changes nothing."""
    caller.machinery.limits.spend_on("searches", caller.network, caller.token)
    stored, plays_itself = await caller.read(_games_of_deal, rules, deal)
    if branch.automatic is None:
        branch = branch._replace(automatic=plays_itself)
    game = await asyncio.to_thread(_longest_run, stored, branch)
    ended = await asyncio.to_thread(Game.at_first_ending, rules, deal, game.log)
    return await caller.write(_add, game, ended, branch.seconds, time.time())


def _games_of_deal(tx: Tx, token: str, rules: Solitaire, deal: int) -> tuple[list[SavedGame], bool]:
    player = find_player(tx, token)
    stored = games.attempts(tx, player.id, rules.slug, deal) if player else []
    return stored, preferences.of(player).asks_for_automatic_moves(rules)


def _longest_run(stored: list[SavedGame], branch: Branch) -> Game:
    """Play the branch on the game that it fits best. A merge may have set its own game aside."""
    best = None
    for saved in stored:
        game = results.replayed(saved, branch.version)
        if game.version < branch.version:
            continue
        with suppress(Illegal):
            for action in branch.actions[: max(0, ACTIONS_A_GAME - branch.version)]:
                game = game.play(action, lone_cards_at_once=bool(branch.automatic))
        if game.version > (best.version if best else branch.version):
            best = game
        if game.version == branch.version + len(branch.actions):
            break
    if best is None:
        raise Illegal(Phrase("no game to branch from"))
    return best


def _add(tx: Tx, token: str, game: Game, ended: Game, seconds: float, now: float) -> int:
    rules, log, player = game.rules, " ".join(game.log), find_player(tx, token)
    stored = games.attempts(tx, player.id, rules.slug, game.deal) if player else []
    if not (player and stored):
        raise Illegal(Phrase("no game to branch from"))
    if same := [saved for saved in stored if saved.attempt and saved.log == log]:
        return same[0].attempt
    if len(stored) >= GAMES_A_DEAL:
        raise Illegal(Phrase("too much practice", most=GAMES_A_DEAL))
    attempt = stored[-1].attempt + 1
    saved = games.add(tx, player.id, rules.slug, game.deal, rules.version, now, attempt)
    games.save_log(tx, saved._replace(log=log, seconds=seconds), rules.cards_left(game.state))
    if not ended.legal:
        # It is dated now, so that nobody can put it before an ending that a challenge has ranked.
        games.save_result(tx, saved.id, results.result_of(ended, now, 0, seconds))
        finishes.update(tx, player.id, rules.slug, game.deal)
    return attempt
