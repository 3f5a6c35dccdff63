"""Puzzles, checked through the engine and the plain search alone."""

import hashlib
from functools import cache

import pytest

from app.engine.deals import LAST_DEAL
from app.engine.moves import STOCK
from app.services.learning.kinds import LESSON_STEPS
from app.solver import puzzles
from app.solver.sliding.grid import cells_of, on_offer, stock_of
from tests.lines import MONTE_CARLO as RULES
from tests.solver import plain

puzzle = cache(puzzles.puzzle)


def first_rounds(start):
    """Each position that consolidating can first be pressed in, or that ends the game before."""
    reached, pending = set(), [start]
    while pending:
        state = pending.pop()
        new = {RULES.apply(state, move) for move in on_offer(RULES, state)} - reached
        reached |= new
        pending += new
    return [state for state in reached if STOCK in RULES.moves(state) or not RULES.moves(state)]


def check(start):
    assert not stock_of(start)
    rounds = first_rounds(start)
    wins = [s for s in rounds if plain.can_win(RULES, "".join(c[:1] for c in cells_of(s)), set())]
    assert len(wins) == 1 < len(rounds)
    assert on_offer(RULES, wins[0]), "a pair is held back, so taking every pair loses"


@pytest.mark.parametrize("numbers", [range(1, 31), (31, 45, 1000, LAST_DEAL)])
def test_just_one_first_round_wins_and_it_holds_a_pair_back(numbers):
    for number in numbers:
        check(puzzle(number))


def test_the_lesson_ends_with_such_a_puzzle():
    check(LESSON_STEPS[-1])


def test_a_number_is_the_same_cards_for_ever_and_a_set_grows_harder():
    first_set = [" ".join(filter(None, cells_of(puzzle(number)))) for number in range(1, 31)]
    assert first_set[0] == "4H 7S TS TC 4S 4C 8C 4D 7H 8S"
    assert hashlib.sha256("".join(first_set).encode()).hexdigest()[:12] == "6637f4edbed6"
    assert first_set == sorted(first_set, key=len)
    grades = [puzzles.grade_of(number) for number in (1, 10, 11, 20, 21, 30, 31)]
    assert grades == ["easy", "easy", "medium", "medium", "hard", "hard", "easy"]
