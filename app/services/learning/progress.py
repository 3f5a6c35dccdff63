"""How far a player has got with the lesson and the puzzles."""

from itertools import chain, count
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.deals import LAST_DEAL
from app.services.identity import find_player
from app.services.learning.daily_puzzle import day_of
from app.services.learning.kinds import LESSON, LESSON_STEPS, MISTAKE, PUZZLE
from app.store import exercises
from app.store.exercises import SavedExercise
from app.store.players import Player
from app.store.transaction import Tx


class Progress(NamedTuple):
    puzzles: dict[int, SavedExercise]  # by number, the most recently played last
    mistakes: list[SavedExercise]  # those still to solve first; then the latest first

    @property
    def solved(self) -> list[SavedExercise]:
        return [one for one in (*self.puzzles.values(), *self.mistakes) if one.solved_at]

    @property
    def next_puzzle(self) -> int:
        """The first that is unsolved, from the one that they played last. Dailies stand apart."""
        solved = {number for number, one in self.puzzles.items() if one.solved_at}
        last = next((number for number in reversed(self.puzzles) if not day_of(number)), 1)
        numbers = chain(range(last, LAST_DEAL + 1), count(1))
        return next(number for number in numbers if number not in solved)

    def next_mistake(self, after: SavedExercise) -> SavedExercise | None:
        """An unsolved one from the same game, and of the same kind if there is one."""
        left = (one for one in self.mistakes if one.game == after.game and not one.solved_at)
        return min(left, key=lambda one: one.mistake_kind != after.mistake_kind, default=None)


def read(tx: Tx, token: str) -> Progress:
    player = find_player(tx, token)
    theirs = exercises.listed(tx, player.id) if player else []
    mistakes = [one for one in reversed(theirs) if one.kind == MISTAKE and one.game in GAMES]
    return Progress(
        {int(one.number): one for one in theirs if one.kind == PUZZLE},
        sorted(mistakes, key=lambda one: one.solved_at is not None),
    )


def has_learnt(tx: Tx, player: Player) -> bool:
    """Whether they have ever finished the lesson's last step."""
    steps = exercises.listed(tx, player.id, LESSON)
    return any(one.solved_at and int(one.number) == len(LESSON_STEPS) for one in steps)


def merge_some(tx: Tx, owner_id: int, other_id: int) -> bool:
    """Whether there were any. Of two tries, the one solved first stays; else the latest played."""

    def rank(one: SavedExercise) -> tuple[float, bool, float]:
        return one.solved_at or float("inf"), not one.log, -one.played_at

    for theirs in exercises.some_of(tx, other_id):
        own = exercises.find(tx, owner_id, theirs.game, theirs.kind, int(theirs.number))
        if own is None or rank(theirs) < rank(own):
            exercises.save(tx, owner_id, theirs)
    return bool(exercises.drop_some(tx, other_id))
