"""Reading a whole record, a page at a time, with other players' moves going first."""

import asyncio
from collections.abc import AsyncIterator
from itertools import count
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.figures import Figures
from app.machinery.turnstile import PLAYER
from app.services import preferences
from app.services.caller import Caller
from app.services.challenges import listing
from app.services.challenges.listing import Group, Listed
from app.services.identity import find_player
from app.services.preferences import Preferences
from app.services.skill import ratings
from app.services.skill.ratings import Standing
from app.store import exercises, findings, games, replays, stats, tables
from app.store.exercises import SavedExercise
from app.store.findings import Assessed
from app.store.games import SavedGame
from app.store.tables import Member
from app.store.transaction import Tx

PAGE = 100
_PATIENCE = 3  # seconds, for ratings that are still to be worked out


class Gone(Exception):
    """The record was deleted while it was being read."""


class Contents(NamedTuple):
    """What a record held when its download began."""

    preferences: Preferences
    figures: dict[str, Figures]
    reset_place: int
    game_ids: list[int]
    memberships: list[Member]
    exercises: list[SavedExercise]
    groups: list[Group]


class Exported(NamedTuple):
    saved: SavedGame
    replay_codes: list[str]
    assessed: Assessed


def contents(tx: Tx, token: str, *, by_start: bool = False) -> Contents:
    """List a record's contents. Games are in order of storing, or with `by_start` of starting."""
    player = find_player(tx, token)
    if player is None:
        return Contents(Preferences(), {}, 0, [], [], [], [])
    return Contents(
        preferences.of(player),
        stats.find(tx, player.id),
        player.reset_place,
        games.ids_of(tx, player.id, by_start=by_start),
        tables.memberships(tx, player.id),
        exercises.without_cards(tx, player.id),
        listing.groups(tx, token, 2**31 - 1, lasting=False),
    )


def games_with(tx: Tx, token: str, ids: list[int]) -> list[Exported]:
    player = find_player(tx, token)
    found = games.by_ids(tx, player.id, ids) if player else {}
    if len(found) < len(ids):
        raise Gone
    codes = replays.codes_by_game(tx, ids)
    assessed = findings.assessed(tx, ids)
    return [Exported(found[one], codes.get(one, []), assessed[one]) for one in ids]


async def ratings_in(caller: Caller, record: Contents) -> dict[str, Standing]:
    """The rating in each game that has results."""
    rated = [rules for slug, rules in GAMES.items() if slug in record.figures and rules.takes_skill]
    found = await asyncio.gather(*(ratings.current(caller, rules, _PATIENCE) for rules in rated))
    return {rules.slug: standing for rules, standing in zip(rated, found, strict=True)}


async def pages_of_games(caller: Caller, ids: list[int]) -> AsyncIterator[list[Exported]]:
    for first in range(0, len(ids), PAGE):
        async with caller.machinery.turnstile.visit(PLAYER):
            page = await caller.read(games_with, ids[first : first + PAGE])
        yield page


async def pages_of_challenges(caller: Caller) -> AsyncIterator[list[Listed]]:
    for first in count(0, PAGE):
        if not (page := await caller.read(listing.rounds, first, PAGE)):
            return
        yield page
