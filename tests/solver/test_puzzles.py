"""Puzzles, checked through the engine and the plain search alone."""

import hashlib
from calendar import monthrange
from datetime import date
from functools import cache

import pytest

from app.engine.deals import LAST_DEAL
from app.engine.moves import STOCK
from app.services.learning import daily_puzzle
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


DAILIES_OF_2027 = {
    1: "2cda95a6",
    2: "7fa30eb4",
    3: "a88dd47f",
    4: "9763d340",
    5: "5c03941c",
    6: "58d848c2",
    7: "f35a3904",
    8: "1ae30246",
    9: "7866118f",
    10: "b2804e96",
    11: "dc04d737",
    12: "ad83ed26",
}


@pytest.mark.sweep("1")
@pytest.mark.parametrize("month", DAILIES_OF_2027)
def test_a_days_puzzle_is_the_same_cards_for_ever(month):
    days = [date(2027, month, day + 1) for day in range(monthrange(2027, month)[1])]
    numbers = [daily_puzzle.number_for(day) for day in days]
    assert [daily_puzzle.day_of(number) for number in numbers] == days
    cards = " ".join(card for number in numbers for card in cells_of(puzzle(number)) if card)
    assert hashlib.sha256(cards.encode()).hexdigest()[:8] == DAILIES_OF_2027[month]
    check(puzzle(numbers[0]))


def test_a_week_of_dailies_runs_from_easy_to_hard_and_other_numbers_have_no_day():
    week = [daily_puzzle.number_for(date(2027, 1, day)) for day in range(4, 11)]
    assert [*map(puzzles.grade_of, week)] == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2
    assert not any(map(daily_puzzle.day_of, (1, 202701, week[0] + 1, week[0] + 30, LAST_DEAL)))
