"""What a player can do with a game that has its result."""

import secrets
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal
from app.engine.game import RESTART, Game
from app.engine.rules import AnyRules
from app.services import play, results
from app.services.identity import find_player
from app.store import games
from app.store.games import Result, SavedGame
from app.store.transaction import Tx


class Finished(NamedTuple):
    game: Game  # as it stood at the result; later practice is no part of it
    result: Result
    can_rescue: bool = False
    shown_a_win: bool = False


def _at_result(saved: SavedGame) -> Finished:
    assert saved.result
    log = saved.log.split()[: saved.result.length]
    return Finished(Game.replay(GAMES[saved.game], int(saved.deal), log), saved.result)


def _find(tx: Tx, token: str, rules: AnyRules, deal: int) -> tuple[SavedGame, bool]:
    player = find_player(tx, token)
    saved = games.find(tx, player.id, rules.slug, deal) if player else None
    if not (player and saved and saved.result):
        raise Illegal("Finish this deal first: only a game with a result can be reviewed.")
    return saved, results.can_rescue(player, saved)


def find(tx: Tx, token: str, rules: AnyRules, deal: int) -> Finished:
    saved, can_rescue = _find(tx, token, rules, deal)
    return _at_result(saved)._replace(can_rescue=can_rescue, shown_a_win=bool(saved.shown_a_win))


def try_again(tx: Tx, token: str, rules: AnyRules, deal: int, step: int, now: float) -> None:
    """Put the board back to how it stood after that many moves of the finished game."""
    moves = find(tx, token, rules, deal).game.moves
    if step > len(moves):
        raise Illegal(f"That game had only {len(moves)} moves.")
    player, saved, game = play.load(tx, token, rules, deal)
    if game.moves != moves[:step] or game.resigned:
        for action in (RESTART, *moves[:step]):
            game = game.play(action)
        play.check_length(game)
        play.save(tx, token, player, saved, game, now)


def accept_being_shown_a_win(tx: Tx, token: str, rules: AnyRules, deal: int) -> None:
    saved, _ = _find(tx, token, rules, deal)
    games.save_marks(tx, saved._replace(shown_a_win=1))


def share(tx: Tx, token: str, rules: AnyRules, deal: int) -> str:
    """The code of the game's replay link. It is random, and says nothing of the player."""
    saved, _ = _find(tx, token, rules, deal)
    code = saved.replay_code or secrets.token_hex(10)
    games.save_marks(tx, saved._replace(replay_code=code))
    return code


def shared(tx: Tx, code: str) -> Finished | None:
    saved = games.find_replay(tx, code)
    return _at_result(saved) if saved else None
