"""What a player has chosen about the table."""

import json
from functools import lru_cache
from typing import NamedTuple

from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.services.identity import add_player, find_player, is_signed_out
from app.solver.levels import GRADES
from app.store import players
from app.store.players import Player
from app.store.transaction import Tx

ADAPTIVE = "adaptive"  # the level that follows the player's rating
CHOICES: dict[str, tuple[str, ...]] = {
    "theme": ("auto", "light", "dark"),
    "level": (ADAPTIVE, "winnable", "easy", "medium", "hard", "any"),
    "hand": ("left", "right"),
    "felt": ("green", "blue", "wine", "plum", "slate"),
    "backs": ("red", "blue", "green", "plum", "gold"),
}
EARLY_RESULTS = 5  # a player with fewer is a newcomer


class Preferences(NamedTuple):
    preview: bool = True
    tracker: bool = False
    highlight: bool = False
    kings_at_once: bool = False
    safe_cards_home: bool = False
    open_cards_home: bool = True  # the same, in a game whose custom it is
    classic: bool = False
    sounds: bool = False
    four_colours: bool = False
    letter_keys: bool = True
    large_print: bool = False
    clock: bool = False
    score: bool = False  # and the count of moves
    lesson: bool = True  # Spanish Monte's tips: for one coup as a punter, and one as the banker
    tips_seen: str = ""  # "punter" or "banker", once that coup has been played
    theme: str = "auto"
    hand: str = "right"  # the side that has what is pressed most
    felt: str = "green"
    backs: str = "red"
    level: str = ADAPTIVE  # of new deals
    language: str = "auto"  # the web knows which there are
    name: str = ""  # the last one given in a challenge

    def asks_for_automatic_moves(self, rules: Solitaire) -> bool:
        """Whether the player has switched them on. Otherwise a program gets just its own moves."""
        return self.safe_cards_home if rules.foundations else self.kings_at_once

    def plays_itself(self, rules: Solitaire) -> bool:
        """Whether a game's table makes automatic moves. Each kind has its own switch."""
        if rules.sends_cards_home:
            return self.open_cards_home
        return self.asks_for_automatic_moves(rules)


SWITCHES = tuple(
    name for name, usual in Preferences._field_defaults.items() if isinstance(usual, bool)
)


def switches_for(rules: Solitaire) -> list[str]:
    """The switches that change how a solitaire is played, or what its table tells."""
    pairs = rules.removes if isinstance(rules.removes, Pairs) else None
    applies = {
        "highlight": True,
        "preview": rules.stock.kind == "consolidate",
        "tracker": pairs and rules.takes_skill,
        "kings_at_once": pairs and pairs.total,
        "safe_cards_home": rules.foundations and not rules.sends_cards_home,
        "open_cards_home": rules.sends_cards_home,
        "score": True,
        "clock": True,
    }
    return [name for name, does in applies.items() if does]


def of(player: Player | None) -> Preferences:
    return _read(player.preferences if player else "{}")


@lru_cache(maxsize=1024)
def _read(stored: str) -> Preferences:
    return Preferences(**json.loads(stored))


def find(tx: Tx, token: str) -> Preferences:
    return of(find_player(tx, token))


def find_for_page(tx: Tx, token: str) -> tuple[Preferences, bool]:
    """What every page shows: the preferences, and whether the device has been signed out."""
    return find(tx, token), is_signed_out(tx, token)


def change(tx: Tx, token: str, changes: dict[str, bool | str], now: float) -> None:
    player = find_player(tx, token) or add_player(tx, token, now)
    chosen = json.loads(player.preferences) | changes
    if "lesson" in changes:
        chosen.pop("tips_seen", None)  # when they are switched on, all the tips are given
    players.save(tx, player._replace(preferences=json.dumps(chosen, sort_keys=True)))


def choose_level(tx: Tx, token: str, rules: Solitaire, level: str, now: float) -> None:
    """Remember the level asked for. A game without grades must not erase a chosen grade."""
    if rules.has_levels or level != "winnable" or find(tx, token).level not in (ADAPTIVE, *GRADES):
        change(tx, token, {"level": level}, now)
