"""The three kinds of exercise, and how one is stored. Each is a position to clear."""

from functools import reduce
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.puzzle_coach import Known
from app.solver.puzzles import RULES
from app.solver.sliding.grid import cells_of, laid_out, stock_of
from app.store.exercises import SavedExercise

LESSON, PUZZLE, MISTAKE = "learn", "puzzles", "mistakes"

# Pair; consolidate; hold a pair back.
LESSON_STEPS = (
    laid_out(RULES, ["4D", "7H", "7S", "", "", "", "4S"]),
    laid_out(RULES, ["JD", "5H", "5S", "JS"]),
    laid_out(RULES, ["AS", "6S", "6C", "4H", "AD", "AH", "4D", "AC"]),
)


class Exercise(NamedTuple):
    rules: Solitaire
    kind: str
    number: int


def unplayed(exercise: Exercise, start: Table, now: float) -> SavedExercise:
    rules, kind, number = exercise
    cells, stock = ",".join(cells_of(start)), ",".join(stock_of(start))
    return SavedExercise(rules.slug, kind, str(number), rules.version, cells, stock, "", now)


def known_of(saved: SavedExercise) -> Known:
    return Known(tuple(saved.win.split()), saved.losing_move)


def start_of(saved: SavedExercise) -> Table:
    """The position that an exercise starts from: a grid, or a deal after some moves."""
    rules = GAMES[saved.game]
    if not saved.cells:
        return reduce(rules.apply, saved.moves.split(), rules.deal(int(saved.number)))
    return laid_out(rules, saved.cells.split(","), saved.stock.split(",") if saved.stock else [])
