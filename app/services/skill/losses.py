"""Why a player loses: the causes of their losses, and their commonest kind of mistake."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from functools import partial
from math import sqrt
from typing import NamedTuple

from app.engine.game import Game
from app.engine.phrases import Phrase
from app.machinery.searches import OLD_LOSS, REVIEW, Busy
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.skill import background
from app.services.solitaire import findings, results
from app.services.solitaire.findings import FULL_EFFORT, Finding
from app.solver import mistake_kinds, review
from app.store import findings as saved_findings
from app.store import games
from app.store.findings import Assessed
from app.store.transaction import Tx

_MOST_WAITED_FOR = 3  # losses
_PATIENCE = 0.2  # seconds
_FEWEST_OF_A_HABIT = 4


class Habit(NamedTuple):
    """A kind of mistake that a player makes more than any other."""

    kind: str
    name: Phrase
    losses: int


def unexplained(assessed: Iterable[Assessed]) -> list[int]:
    """The ids of the losses that have not been reviewed."""
    return [it.game_id for it in assessed if it.outcome == "lost" and it.cause is None]


def commonest_mistake(assessed: Iterable[Assessed]) -> Habit | None:
    """The commonest kind of mistake, if it leads the next kind by more than chance would.

    Were the two equally likely, their difference would have a deviation of the root of their sum.
    """
    counts = Counter(it.mistake for it in assessed if it.mistake).most_common(2)
    (kind, most), (_, next_most), *_ = [*counts, ("", 0), ("", 0)]
    is_clear = most >= _FEWEST_OF_A_HABIT and most - next_most >= 2 * sqrt(most + next_most)
    return Habit(kind, mistake_kinds.name_of(kind), most) if is_clear else None


async def explain(caller: Caller, game_ids: list[int]) -> None:
    """Start reviewing these losses, unless others of the player's are being; and wait a moment."""
    start = partial(background.for_each, game_ids, partial(_review, caller))
    work = caller.machinery.catching_up.begin(("losses", caller.token), start)
    if len(game_ids) <= _MOST_WAITED_FOR:
        await asyncio.wait([work], timeout=_PATIENCE)


async def _review(caller: Caller, game_id: int) -> None:
    searches = caller.machinery.searches
    if searches.is_crowded(REVIEW):
        raise Busy  # players who are waiting for a review come first
    if game := await caller.read(_still_unexplained, game_id):
        # It is charged to nobody, or an old record would use up its player's hints.
        question = game.rules, game.deal, game.moves
        found = await searches.ask(OLD_LOSS, lambda: None, review.review, *question)
        await caller.write(findings.store, game_id, game, Finding(found, FULL_EFFORT))


def _still_unexplained(tx: Tx, token: str, game_id: int) -> Game | None:
    player = find_player(tx, token)
    saved = games.by_ids(tx, player.id, [game_id]).get(game_id) if player else None
    if saved and saved.result and unexplained(saved_findings.assessed(tx, [game_id]).values()):
        return results.replayed(saved, saved.result.length)
    return None
