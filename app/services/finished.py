"""What a player can do with a game that is over: review it, try again, share it."""

import secrets
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal
from app.engine.game import RESTART, Game
from app.engine.rules import AnyRules
from app.services import play, results
from app.services.identity import find_player
from app.store import games, replays
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx


class Finished(NamedTuple):
    game: Game  # as it stood at the result; later practice is no part of it
    can_rescue: bool
    shown_a_win: bool
    rescue_moves: int  # of a rescue under way, once it has left this game's line


class Replay(NamedTuple):
    game: Game
    seconds: float
    is_mine: bool
    # It is a win on a deal that the viewer has lost, so watching it makes their loss final.
    makes_final: bool = False
    ends_rescue: bool = False


def _find(
    tx: Tx, token: str, rules: AnyRules, deal: int, attempt: int = 0
) -> tuple[Player, SavedGame]:
    player = find_player(tx, token)
    saved = games.find(tx, player.id, rules.slug, deal, attempt) if player else None
    # A game that a merge set aside is over, with a result or without.
    if not (player and saved and (saved.result or saved.attempt)):
        if attempt:
            raise Illegal("Your record has no such practice game.")
        raise Illegal("Finish this deal first: only a game with a result can be reviewed.")
    return player, saved


def find(tx: Tx, token: str, rules: AnyRules, deal: int, attempt: int = 0) -> Finished:
    player, saved = _find(tx, token, rules, deal, attempt)
    game = results.replayed(saved, saved.result.length if saved.result else None)
    can_rescue = results.can_rescue(player, saved)
    now = results.replayed(saved).moves if can_rescue else ()
    rescue_moves = 0 if now == game.moves[: len(now)] else len(now)
    return Finished(game, can_rescue, saved.shown_at is not None, rescue_moves)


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


def accept_being_shown_a_win(tx: Tx, token: str, rules: AnyRules, deal: int, now: float) -> None:
    _, saved = _find(tx, token, rules, deal)
    if saved.shown_at is None:
        games.mark_shown(tx, saved.id, now)


def share(tx: Tx, token: str, rules: AnyRules, deal: int) -> str:
    """The code of the result's replay link. It is random, and says nothing of the player."""
    _, saved = _find(tx, token, rules, deal)
    assert saved.result
    code = replays.code_of(tx, saved.id, saved.result)
    if code is None:
        replays.add(tx, code := secrets.token_hex(10), saved.id, saved.result)
    return code


def shared(tx: Tx, token: str, code: str) -> Replay | None:
    found = replays.find(tx, code)
    if found is None:
        return None
    game = Game.replay(GAMES[found.game], int(found.deal), found.log.split()[: found.length])
    viewer = find_player(tx, token)
    if viewer is None:
        return Replay(game, found.seconds, is_mine=False)
    replay = Replay(game, found.seconds, is_mine=viewer.id == found.player_id)
    own = games.find(tx, viewer.id, found.game, game.deal)
    if game.status == "won" and own and results.is_open_loss(own):
        return replay._replace(makes_final=True, ends_rescue=results.can_rescue(viewer, own))
    return replay
