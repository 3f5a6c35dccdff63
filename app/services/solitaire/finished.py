"""The transactions on a game that is over: finding it, trying again, sharing it."""

import secrets
from typing import NamedTuple

from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services.identity import find_player
from app.services.solitaire import playing, results
from app.store import games, replays
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx


class Finished(NamedTuple):
    game: Game  # as it stood at the result; later practice is no part of it
    can_rescue: bool
    shown_a_win: bool
    rescue_moves: int  # of a rescue under way, once it has left this game's line
    played_since: bool
    is_full: bool  # so it can't be tried again
    saved: SavedGame


class Replay(NamedTuple):
    game: Game
    seconds: float | None
    is_mine: bool
    # It is a win on a deal that the viewer has lost, so watching it makes their loss final.
    makes_final: bool = False
    ends_rescue: bool = False


def _find(
    tx: Tx, token: str, rules: Solitaire, deal: int, attempt: int = 0
) -> tuple[Player, SavedGame]:
    player = find_player(tx, token)
    saved = games.find(tx, player.id, rules.slug, deal, attempt) if player else None
    # A game that a merge set aside is over, with a result or without.
    if not (player and saved and (saved.result or saved.attempt)):
        if attempt:
            raise Illegal(Phrase("no practice game"))
        raise Illegal(Phrase("not finished"))
    return player, saved


def find(tx: Tx, token: str, rules: Solitaire, deal: int, attempt: int = 0) -> Finished:
    player, saved = _find(tx, token, rules, deal, attempt)
    game = results.replayed(saved, saved.result.length if saved.result else None)
    can_rescue = results.can_rescue(player, saved)
    now = results.replayed(saved).moves if can_rescue else ()
    rescue_moves = 0 if now == game.moves[: len(now)] else len(now)
    played_since = len(saved.log.split()) > game.version
    shown_a_win, is_full = saved.shown_at is not None, results.log_is_full(saved)
    return Finished(game, can_rescue, shown_a_win, rescue_moves, played_since, is_full, saved)


def try_again(tx: Tx, token: str, rules: Solitaire, deal: int, step: int, now: float) -> None:
    """Put the board back to how it stood after that many moves of the finished game."""
    ended = find(tx, token, rules, deal).game
    if step > len(ended.moves):
        raise Illegal(Phrase("too few moves", count=len(ended.moves)))
    player, saved, game = playing.load(tx, token, rules, deal)
    if game.moves != ended.moves[:step] or game.resigned:
        game = game.again_from(ended, step)
        playing.check_length(game)
        playing.save(tx, token, player, saved, game, now)


def rewind(
    tx: Tx, token: str, rules: Solitaire, deal: int, step: int, version: int | None, now: float
) -> None:
    """Undo a game that has ended, back to that many moves. If it has moved on, do nothing."""
    player, saved, game = playing.load(tx, token, rules, deal)
    if saved and not game.legal and version in (None, game.version) and step < len(game.moves):
        game = game.back_to(step)
        playing.check_length(game)
        playing.save(tx, token, player, saved, game, now)


def accept_being_shown_a_win(tx: Tx, token: str, rules: Solitaire, deal: int, now: float) -> None:
    _, saved = _find(tx, token, rules, deal)
    if saved.shown_at is None:
        games.mark_shown(tx, saved.id, now)


def share(tx: Tx, token: str, rules: Solitaire, deal: int) -> str:
    """The code of the result's replay link. It is random, and says nothing of the player."""
    _, saved = _find(tx, token, rules, deal)
    assert saved.result
    results.check_rules(saved)
    code = replays.code_of(tx, saved.id, saved.result)
    if code is None:
        replays.add(tx, code := secrets.token_hex(10), saved.id, saved.result)
    return code


def shared(tx: Tx, token: str, code: str) -> Replay | None:
    found = replays.find(tx, code)
    if found is None:
        return None
    return offered(tx, token, results.replayed(found, found.length), found.seconds, found.player_id)


def offered(tx: Tx, token: str, game: Game, seconds: float | None, player_id: int) -> Replay:
    """That player's game, with what watching it would cost the viewer."""
    viewer = find_player(tx, token)
    if viewer is None:
        return Replay(game, seconds, is_mine=False)
    replay = Replay(game, seconds, is_mine=viewer.id == player_id)
    own = games.find(tx, viewer.id, game.rules.slug, game.deal)
    if game.status == "won" and own and results.is_open_loss(own):
        return replay._replace(makes_final=True, ends_rescue=results.can_rescue(viewer, own))
    return replay
