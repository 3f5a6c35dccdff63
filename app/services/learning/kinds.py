"""The three kinds of exercise, and how one is stored. Each is a position to clear."""

from typing import NamedTuple

from app.engine.grid import Grid
from app.engine.solitaire import Solitaire
from app.solver.puzzles import laid_out
from app.store.exercises import SavedExercise

LESSON, PUZZLE, MISTAKE = "learn", "puzzles", "mistakes"

# Pair; consolidate; hold a pair back.
LESSON_STEPS = (
    laid_out(["4D", "7H", "7S", "", "", "", "4S"]),
    laid_out(["JD", "5H", "5S", "JS"]),
    laid_out(["AS", "6S", "6C", "4H", "AD", "AH", "4D", "AC"]),
)


class Exercise(NamedTuple):
    rules: Solitaire
    kind: str
    number: int


def unplayed(exercise: Exercise, start: Grid, now: float) -> SavedExercise:
    rules, kind, number = exercise
    cells, stock = map(",".join, start)
    return SavedExercise(rules.slug, kind, str(number), rules.version, cells, stock, "", now)


def start_of(saved: SavedExercise) -> Grid:
    return Grid(tuple(saved.cells.split(",")), tuple(filter(None, saved.stock.split(","))))
