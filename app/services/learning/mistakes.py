"""A mistake that the coach has named comes back as a puzzle: one for each deal."""

import time
from collections.abc import Sequence

from app.engine.game import Game
from app.engine.moves import Move
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.learning.kinds import MISTAKE, start_of
from app.solver.mistake_kinds import kind_of
from app.store import exercises, games
from app.store.exercises import SavedExercise
from app.store.transaction import Tx


def add(
    tx: Tx, player_id: int, game: Game, step: int, now: float, win: Sequence[Move] = ()
) -> str | None:
    """Store the position after `step` moves as the deal's puzzle, and return the mistake's kind.

    The next move must be proved to lose. Pass the review's `win` if it is at hand: it spares the
    puzzle's first hint a search. A puzzle that the deal already has keeps its start and its play.
    """
    rules, moves = game.rules, game.moves
    if step >= len(moves):
        return None
    start = game.back_to(step).state
    kind = kind_of(rules, start, moves[step])
    saved = exercises.find(tx, player_id, rules.slug, MISTAKE, game.deal)
    before = " ".join(moves[:step])
    if saved and not (
        start_of(saved).piles == start.piles if saved.cells else saved.moves == before
    ):
        return kind
    puzzle = saved or SavedExercise(
        rules.slug, MISTAKE, str(game.deal), rules.version, "", "", "", now
    )
    if not puzzle.losing_move:  # it is new, or an earlier release stored only its cards
        puzzle = puzzle._replace(moves=before, losing_move=moves[step], mistake_kind=kind)
    if not (puzzle.win or puzzle.log):
        puzzle = puzzle._replace(win=" ".join(win))
    if puzzle != saved:
        exercises.save(tx, player_id, puzzle)
    return kind


async def keep(caller: Caller, game: Game, step: int, win: Sequence[Move] = ()) -> bool:
    """Like `add`, for the caller. Returns whether the deal has a puzzle."""
    is_decided, saved = await caller.read(_find, game)
    # A practice game's puzzle would give away a win on a deal that is still being played.
    if not is_decided or (saved and saved.losing_move):
        return saved is not None
    is_stored = await caller.write_if_possible(_add_own, game, step, time.time(), win)
    return is_stored or saved is not None


def _find(tx: Tx, token: str, game: Game) -> tuple[bool, SavedExercise | None]:
    """Whether the player has a result on that deal, and any puzzle from it."""
    if not (player := find_player(tx, token)):
        return False, None
    own = games.find(tx, player.id, game.rules.slug, game.deal)
    saved = exercises.find(tx, player.id, game.rules.slug, MISTAKE, game.deal)
    return bool(own and own.result), saved


def _add_own(tx: Tx, token: str, game: Game, step: int, now: float, win: Sequence[Move]) -> None:
    if player := find_player(tx, token):
        add(tx, player.id, game, step, now, win)
