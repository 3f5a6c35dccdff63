"""Playing solitaire: opening a deal, and acting on it."""

import secrets
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal, Refusal
from app.engine.figures import Figures
from app.engine.game import Game
from app.engine.rules import AnyRules
from app.services import preferences, results
from app.services.identity import add_player, find_player
from app.services.preferences import Preferences
from app.store import games, stats
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx

# A longer gap between two actions is a break, and is left out of the time played.
IDLE_SECONDS = 120


class Stale(Illegal):
    """The action was chosen on a board that has since changed."""


class Sitting(NamedTuple):
    """A player at a deal."""

    game: Game
    preferences: Preferences
    standing: results.Standing = "new"
    can_rescue: bool = False
    saved: SavedGame | None = None
    figures: Figures | None = None  # left out while a move's reply has no use for them
    refusal: Refusal | None = None


def new_deal(rules: AnyRules) -> int:
    """A short deal number with at least one move."""
    while True:
        deal = 100_000 + secrets.randbelow(10**9 - 100_000)
        if rules.moves(rules.deal(deal)):
            return deal


def unfinished(tx: Tx, token: str) -> list[tuple[AnyRules, int]]:
    """The deals that wait for this player, the most recently played first."""
    player = find_player(tx, token)
    waiting = games.unfinished(tx, player.id) if player else []
    return [(GAMES[saved.game], int(saved.deal)) for saved in waiting]


def open_deal(tx: Tx, token: str, rules: AnyRules, deal: int) -> Sitting:
    return _sitting(tx, *_load(tx, token, rules, deal), figures=True)


def act(
    tx: Tx, token: str, rules: AnyRules, deal: int, action: str, version: int | None, now: float
) -> Sitting:
    """Play a move, or undo, redo, restart or resign. A repeated request changes nothing."""
    player, saved, game = _load(tx, token, rules, deal)
    try:
        if version is not None and version != game.version:
            if not game.holds(action, version):
                raise Stale("This game has moved on, perhaps in another tab. Here it is now.")
            after = game
        else:
            after = game.play(action, lone_cards_at_once=preferences.of(player).kings_at_once)
    except Illegal as refusal:
        return _sitting(tx, player, saved, game, figures=True)._replace(refusal=refusal)
    if after is game:
        return _sitting(tx, player, saved, game, figures=True)

    player = player or add_player(tx, token, now)
    saved = saved or games.add(tx, player.id, rules.slug, deal, rules.version, now)
    gap = now - saved.played_at
    saved = saved._replace(
        log=" ".join(after.log),
        played_at=now,
        seconds=saved.seconds + (gap if 0 < gap <= IDLE_SECONDS else 0),
    )
    games.save_play(tx, saved)
    over = not after.legal
    if over:
        player, saved = results.record(tx, player, saved, after)
    return _sitting(tx, player, saved, after, figures=over)


def _load(
    tx: Tx, token: str, rules: AnyRules, deal: int
) -> tuple[Player | None, SavedGame | None, Game]:
    player = find_player(tx, token)
    saved = games.find(tx, player.id, rules.slug, deal) if player else None
    return player, saved, Game.replay(rules, deal, saved.log.split() if saved else ())


def _sitting(
    tx: Tx, player: Player | None, saved: SavedGame | None, game: Game, *, figures: bool
) -> Sitting:
    by_game = stats.find(tx, player.id) if player and figures else {}
    shown = by_game.get(game.rules.slug, Figures()) if figures else None
    chosen = preferences.of(player)
    if not (player and saved):
        return Sitting(game, chosen, figures=shown)
    standing = results.standing(player, saved, game)
    return Sitting(game, chosen, standing, results.can_rescue(player, saved), saved, shown)
