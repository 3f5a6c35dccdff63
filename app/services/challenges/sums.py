"""The pairs that a member tried and that did not add up, which a group's maker can see.

They are kept beside the entry and never in the game's log, so they are no aids and change no rank.
"""

from collections import Counter
from typing import NamedTuple

from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.services.identity import find_player
from app.store import challenges, entries
from app.store.transaction import Tx

TRIES_AN_ENTRY = 200

Sum = tuple[int, int]  # the two numbers, the higher first


class Try(NamedTuple):
    """A wrong sum at one version of a game. It counts once, however often it is sent or tapped."""

    version: int
    high: int
    low: int

    def __str__(self) -> str:
        return f"{self.version}:{self.high}+{self.low}"


def has_sums(rules: Solitaire) -> bool:
    return isinstance(rules.removes, Pairs) and rules.removes.total is not None


def tried(rules: Solitaire, version: int, one: str, other: str) -> Try | None:
    """Return two cards as a wrong sum, if that is what they are."""
    if not isinstance(rules.removes, Pairs):
        return None
    pair = rules.removes.wrong_sum(one, other)
    return Try(version, *pair) if pair else None


def counted(stored: str) -> Counter[Sum]:
    """Count how often each sum is among an entry's tries."""
    pairs = (text.partition(":")[2].split("+") for text in stored.split())
    return Counter((int(high), int(low)) for high, low in pairs)


def together(*stored: str) -> str:
    """Join lists of tries, without repeats, and up to the limit."""
    return " ".join(list(dict.fromkeys(" ".join(stored).split()))[:TRIES_AN_ENTRY])


def note(tx: Tx, token: str, game: str, deal: int, tries: list[Try]) -> None:
    """Add to the player's entries on a deal the tries that came before their first ending."""
    player = find_player(tx, token)
    entered = entries.on_deal(tx, player.id, game, deal) if player else []
    for challenge, entry in entered:
        member = challenges.member(tx, challenge.group_id, entry.player_id)
        in_time = (it for it in tries if not entry.finish or it.version < entry.finish.length)
        stored = together(entry.wrong_sums, *map(str, in_time))
        if member and member.was_told and stored != entry.wrong_sums:
            entries.save_wrong_sums(tx, challenge.code, entry.player_id, stored)
