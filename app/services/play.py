"""Playing solitaire: opening a deal, and acting on it."""

from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal, Refusal
from app.engine.figures import Figures
from app.engine.game import Game
from app.engine.rules import AnyRules
from app.services import daily, preferences, results
from app.services.daily import Daily
from app.services.identity import SignedOut, add_player, find_player, is_signed_out
from app.services.limits import ACTIONS_A_GAME, TooMany
from app.services.preferences import Preferences
from app.services.recent import Recent
from app.store import games, stats
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx

# The most that one pause between two actions adds to the time played, in seconds.
LONGEST_PAUSE = 120

# Saves replaying the log at the next move. The log is the key, so an entry can't go stale.
_latest: Recent[Game] = Recent(512)


class Sitting(NamedTuple):
    """A player at a deal."""

    game: Game
    preferences: Preferences
    standing: results.Standing = "new"
    can_rescue: bool = False
    saved: SavedGame | None = None
    # These two are left out of a move's reply until the game ends.
    figures: Figures | None = None
    daily: Daily | None = None
    refusal: Refusal | None = None
    signed_out: bool = False  # and that is why the game is not the one that they expect


def latest_unfinished(tx: Tx, token: str, rules: AnyRules | None) -> tuple[AnyRules, int] | None:
    player = find_player(tx, token)
    found = results.unfinished(tx, player, rules.slug if rules else None, 1) if player else []
    return (GAMES[found[0].game], int(found[0].deal)) if found else None


def open_deal(tx: Tx, token: str, rules: AnyRules, deal: int) -> Sitting:
    player, saved, game = load(tx, token, rules, deal)
    signed_out = player is None and is_signed_out(tx, token)
    return _sitting(tx, player, saved, game, figures=True)._replace(signed_out=signed_out)


def act(
    tx: Tx, token: str, rules: AnyRules, deal: int, action: str, version: int | None, now: float
) -> Sitting:
    """Play a move, or undo, redo, restart, resign or hint. A repeated request changes nothing."""
    player, saved, game = load(tx, token, rules, deal)
    try:
        if version is not None and version != game.version:
            if not game.holds(action, version):
                raise _out_of_step(tx, token, game, version)
            after = game
        else:
            after = game.play(action, lone_cards_at_once=preferences.of(player).kings_at_once)
        if after is not game:
            check_length(after)
    except (Illegal, TooMany) as refusal:
        sitting = _sitting(tx, player, saved, game, figures=True)
        return sitting._replace(refusal=refusal, signed_out=isinstance(refusal, SignedOut))
    if after is game:
        return _sitting(tx, player, saved, game, figures=True)
    signed_out = player is None and is_signed_out(tx, token)
    player, saved = save(tx, token, player, saved, after, now)
    sitting = _sitting(tx, player, saved, after, figures=not after.legal)
    return sitting._replace(signed_out=signed_out)


def _out_of_step(tx: Tx, token: str, game: Game, version: int) -> Illegal:
    """A log only grows. So if the page is ahead of it, the page was drawn from another record."""
    if version > game.version and is_signed_out(tx, token):
        return SignedOut()
    if not game.log:
        return Illegal("Your record has moved on, and no longer holds that game. Here is the deal.")
    return Illegal("This game has moved on in another tab, or on another device. Here it is now.")


def check_length(game: Game) -> None:
    """Giving up stays possible, so that a game at the limit can still be left."""
    if game.version > ACTIONS_A_GAME and not game.resigned:
        raise TooMany(f"One game can hold {ACTIONS_A_GAME:,} moves and undos. Start a new deal.")


def save(
    tx: Tx, token: str, player: Player | None, saved: SavedGame | None, game: Game, now: float
) -> tuple[Player, SavedGame]:
    """Store a game that has moved on, with its result if it has ended."""
    rules = game.rules
    player = player or add_player(tx, token, now)
    saved = saved or games.add(tx, player.id, rules.slug, game.deal, rules.version, now)
    _latest.forget((rules.slug, game.deal, saved.log))
    pause = max(0, now - saved.played_at)
    saved = saved._replace(
        log=" ".join(game.log),
        played_at=max(now, saved.played_at),
        seconds=saved.seconds + min(pause, LONGEST_PAUSE),
    )
    games.save_play(tx, saved)
    if not game.legal:
        return results.record(tx, player, saved, game)
    _latest.put((rules.slug, game.deal, saved.log), game)
    return player, saved


def load(
    tx: Tx, token: str, rules: AnyRules, deal: int
) -> tuple[Player | None, SavedGame | None, Game]:
    player = find_player(tx, token)
    saved = games.find(tx, player.id, rules.slug, deal) if player else None
    log = saved.log if saved else ""
    game = _latest.get((rules.slug, deal, log)) or Game.replay(rules, deal, log.split())
    return player, saved, game


def _sitting(
    tx: Tx, player: Player | None, saved: SavedGame | None, game: Game, *, figures: bool
) -> Sitting:
    sitting = Sitting(game, preferences.of(player))
    if player and saved:
        standing, can_rescue = (
            results.standing(player, saved, game),
            results.can_rescue(player, saved),
        )
        sitting = Sitting(game, sitting.preferences, standing, can_rescue, saved)
    if figures:
        by_game = stats.find(tx, player.id) if player else {}
        sitting = sitting._replace(
            figures=by_game.get(game.rules.slug, Figures()),
            daily=daily.about(tx, game.rules, game.deal),
        )
    return sitting
