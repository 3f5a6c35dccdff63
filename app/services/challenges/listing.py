"""A player's groups and rounds, as their record lists them."""

import time
from typing import NamedTuple

from app.services.challenges.standings import hides_ranking
from app.services.identity import find_player
from app.store import challenges, entries
from app.store.challenges import Challenge, Challenger, Phase
from app.store.entries import Entered, Entry
from app.store.transaction import Tx


class Listed(NamedTuple):
    """A round that the player is in."""

    challenge: Challenge
    entry: Entry
    rank: int | None  # None too where the ranking is hidden
    players: int
    fresh: list[Entry]  # the others' results that they have yet to see
    phase: Phase


class Group(NamedTuple):
    """A group that the player made or is in."""

    latest: Challenge
    size: int
    member: Challenger | None
    is_maker: bool


def listed(tx: Tx, entered: Entered) -> Listed:
    challenge, entry = entered
    players, ahead = entries.counts(tx, challenge.code, entry.score or 0)
    phase = challenge.phase(time.time())
    if hides_ranking(challenge, entry.player_id):
        return Listed(challenge, entry, None, players, [], phase)
    fresh = entries.results_since(tx, entered, entry.seen)
    return Listed(challenge, entry, ahead + 1 if entry.finish else None, players, fresh, phase)


def rounds(tx: Tx, token: str, first: int, most: int) -> list[Listed]:
    """Return a page of the player's rounds, the latest first."""
    player = find_player(tx, token)
    entered = entries.of_player(tx, player.id, first, most) if player else []
    return [listed(tx, one) for one in entered]


def groups(tx: Tx, token: str, most: int, *, lasting: bool) -> list[Group]:
    """Return the player's groups, the latest to play first.

    With `lasting`, only those that are more than a deal that was shared once.
    """
    player = find_player(tx, token)
    if player is None:
        return []
    return [
        Group(
            one,
            challenges.size(tx, one.group_id),
            challenges.member(tx, one.group_id, player.id),
            one.maker_id == player.id,
        )
        for one in challenges.latest_rounds(tx, player.id, most, lasting=lasting)
    ]
