"""What a player has chosen about the table."""

import json
from functools import lru_cache
from typing import NamedTuple

from app.engine.rules import AnyRules
from app.services.identity import add_player, find_player
from app.solver.levels import GRADES
from app.store import players
from app.store.players import Player
from app.store.transaction import Tx

CHOICES = {
    "theme": ("auto", "light", "dark"),
    "level": ("winnable", "easy", "medium", "hard", "any"),
}


class Preferences(NamedTuple):
    preview: bool = True
    tracker: bool = True
    highlight: bool = False
    kings_at_once: bool = False
    classic: bool = False
    sounds: bool = False
    four_colours: bool = False
    letter_keys: bool = True
    large_print: bool = False
    theme: str = "auto"
    level: str = "winnable"  # of new deals


SWITCHES = tuple(name for name in Preferences._fields if name not in CHOICES)


@lru_cache(maxsize=512)
def _parsed(text: str) -> Preferences:
    return Preferences(**json.loads(text))


def of(player: Player | None) -> Preferences:
    return _parsed(player.preferences if player else "{}")


def find(tx: Tx, token: str) -> Preferences:
    return of(find_player(tx, token))


def change(tx: Tx, token: str, changes: dict[str, bool | str], now: float) -> None:
    player = find_player(tx, token) or add_player(tx, token, now)
    chosen = json.loads(player.preferences) | changes
    players.save(tx, player._replace(preferences=json.dumps(chosen, sort_keys=True)))


def choose_level(tx: Tx, token: str, rules: AnyRules, level: str, now: float) -> None:
    """A game without grades calls them all "winnable", and that must not erase a chosen one."""
    if rules.grade_limits or level != "winnable" or find(tx, token).level not in GRADES:
        change(tx, token, {"level": level}, now)
