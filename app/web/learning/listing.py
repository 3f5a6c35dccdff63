"""A page of puzzles, as its template sees it."""

from typing import NamedTuple

from app.engine.catalogue import DEFAULT_GAME
from app.engine.deals import LAST_DEAL
from app.engine.solitaire import Solitaire
from app.services.learning.progress import Progress
from app.solver import puzzles
from app.store.exercises import SavedExercise

_MOST_LISTED = 50  # the unsolved come first, so solving these brings the rest into view


class Listing(NamedTuple):
    rules: Solitaire
    kind: str  # of mistake; empty for all kinds
    is_front: bool  # the page that the menus lead to, which has the numbered puzzles too
    own: list[SavedExercise]  # the mistakes from this game
    others: list[SavedExercise]  # and from the rest: on the front page, or of one kind

    @property
    def first_unsolved(self) -> SavedExercise | None:
        return next((one for one in (*self.own, *self.others) if not one.solved_at), None)


def listing_of(done: Progress, rules: Solitaire, kind: str) -> Listing:
    is_front = rules is DEFAULT_GAME and not kind
    found = [one for one in done.mistakes if kind in ("", one.mistake_kind)]
    own = [one for one in found if one.game == rules.slug]
    others = [one for one in found if one.game != rules.slug] if kind or is_front else []
    return Listing(rules, kind, is_front, own[:_MOST_LISTED], others[:_MOST_LISTED])


def set_around(number: int) -> list[tuple[int, str]]:
    """Each number in that puzzle's set, with its grade."""
    first = number - (number - 1) % puzzles.IN_A_SET
    numbers = range(first, min(first + puzzles.IN_A_SET, LAST_DEAL + 1))
    return [(one, puzzles.grade_of(one)) for one in numbers]
