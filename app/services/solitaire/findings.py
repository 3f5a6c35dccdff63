"""Getting a finished game's review. It is searched for once, and stored with the result."""

import json
import time
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from app import __version__
from app.engine.game import Game
from app.engine.phrases import Phrase
from app.machinery.searches import REVIEW
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.learning import mistakes
from app.solver import review
from app.solver.review import Review
from app.store import findings, games
from app.store.findings import SavedFinding
from app.store.games import SavedGame
from app.store.transaction import Tx

FULL_EFFORT = 1.0
# The effort that a review gets, if it finds fewer than this many others in the queue.
_EFFORTS = {2: FULL_EFFORT, 4: 1 / 4}
_LEAST_EFFORT = 1 / 16
_REVIEW = TypeAdapter(Review)


@dataclass(frozen=True)
class Finding:
    review: Review
    effort: float

    @property
    def was_cut_short(self) -> bool:
        """Whether it found no cause, where a full search still might."""
        return self.review.cause == "unknown" and self.effort < FULL_EFFORT

    @property
    def cause(self) -> str:
        """As the statistics count it. Empty if they should wait for a full search."""
        if self.was_cut_short:
            return ""
        return "left cards behind" if self.review.left_cards_behind else self.review.cause


async def stored(caller: Caller, saved: SavedGame, game: Game) -> Review | None:
    """The stored review of `game`, which is `saved` as it stood at some ending."""
    text = await caller.machinery.database.read(findings.review_of, saved.id, game.version)
    found = _from_json(text) if text else None
    return found.review if found and not _can_do_better(caller, found) else None


async def search(caller: Caller, saved: SavedGame, game: Game) -> Review:
    """Review a game, with less effort the longer the queue. If that is its result, store it."""
    question = game.rules, game.deal, game.moves

    async def ask() -> Finding:
        effort = _effort_now(caller)
        return Finding(await caller.ask(REVIEW, review.review, *question, effort), effort)

    # The effort is no part of the question, or a page that asks again would start another search.
    found = await caller.machinery.reviews.get(question, ask)
    if _can_do_better(caller, found):
        found = await ask()
    if saved.result and saved.result.length == game.version:
        await caller.write_if_possible(store, saved.id, game, found)
    return found.review


def _effort_now(caller: Caller) -> float:
    ahead = caller.machinery.searches.queue_length(REVIEW)
    return next((effort for limit, effort in _EFFORTS.items() if ahead < limit), _LEAST_EFFORT)


def _can_do_better(caller: Caller, found: Finding) -> bool:
    return found.was_cut_short and _effort_now(caller) == FULL_EFFORT


def store(tx: Tx, token: str, game_id: int, game: Game, found: Finding) -> None:
    """Keep a finding, and its mistake as a puzzle, unless the result has changed or gone."""
    player = find_player(tx, token)
    saved = games.by_ids(tx, player.id, [game_id]).get(game_id) if player else None
    if not (player and saved and saved.result and saved.result.length == game.version):
        return
    kind = None
    if found.review.mistake:
        step = found.review.last_chance or 0
        kind = mistakes.add(tx, player.id, game, step, time.time(), found.review.win)
    findings.save(tx, game_id, SavedFinding(game.version, found.cause, kind or "", _as_json(found)))


def _as_json(found: Finding) -> str:
    return json.dumps({"release": __version__, **vars(found)}, default=vars, separators=(",", ":"))


def _from_json(text: str) -> Finding | None:
    """None if another release stored it, since this one may lack its phrases, or know better."""
    kept = json.loads(text, object_hook=_with_phrases)
    if kept["release"] != __version__:
        return None
    return Finding(_REVIEW.validate_python(kept["review"]), kept["effort"])


def _with_phrases(fields: dict[str, Any]) -> Any:
    return Phrase(fields["code"], **fields["facts"]) if "facts" in fields else fields
