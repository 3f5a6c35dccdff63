"""Spider's solver, against the rules engine."""

import pytest

from app.engine.moves import STOCK
from app.solver import coach
from app.solver.review import positions
from app.solver.spider.columns import columns_of, rows_of
from app.solver.spider.shifts import dealt, every_shift, must_fill, shifted, spelled, useful_shifts
from app.solver.spider.weights import FOR_THE_SOLVER
from tests.solver.spider_players import (
    FOUR_SUITS,
    ONE_SUIT,
    SPIDERS,
    plain_game,
    replayed,
    table_of,
    verdict_by_the_engine,
)

every_spider = pytest.mark.parametrize("rules", SPIDERS, ids=lambda rules: rules.slug)


def described(columns):
    return [(it.name, it.size, it.knots, it.points) for it in columns]


@every_spider
def test_shifts_and_rows_are_the_moves_of_the_rules(rules):
    for table in positions(rules, 3, coach.solve_deal(rules, 3).moves)[:-1:5]:
        columns, rows = columns_of(table, FOR_THE_SOLVER), rows_of(table)
        shifts = every_shift(columns, to_every_gap=True)
        results = {spelled(columns, shift): shifted(columns, shift) for shift in shifts}
        if rows and not must_fill(columns):
            results[STOCK] = dealt(columns, rows[0])
        assert sorted(results) == sorted(rules.moves(table))
        assert {spelled(columns, shift) for shift in useful_shifts(columns)} <= set(results)
        for move, after in results.items():
            by_the_rules = columns_of(rules.apply(table, move), FOR_THE_SOLVER)
            assert described(after) == described(by_the_rules)


@every_spider
def test_winning_lines_replay_in_the_engine(rules):
    for deal in (1, 2, 3):
        verdict, moves = coach.solve_deal(rules, deal)
        assert verdict == "winnable"
        assert not rules.cards_left(replayed(rules, rules.deal(deal), moves))


def test_a_search_stops_at_its_budget_and_says_unknown():
    expert, table = coach.adviser(FOUR_SUITS), FOUR_SUITS.deal(1)
    verdict, spent = expert.examine(table, expert.budget)
    assert verdict == expert.solve(table, spent).verdict == "winnable"
    assert expert.examine(table, spent - 1) == ("unknown", spent - 1)
    assert expert.solve(table, spent - 1) == ("unknown", ())


def test_a_loss_is_proved_wherever_the_engine_can_prove_it():
    rules, rows_left = FOUR_SUITS, []
    for deal in range(1, 9):
        moves = plain_game(rules, deal)[0]
        tables = positions(rules, deal, moves)
        last_row = max(step for step, move in enumerate(moves) if move == STOCK)
        for table in tables[last_row : last_row + 2]:
            if (verdict := verdict_by_the_engine(rules, table, 300)) != "unknown":
                assert coach.adviser(rules).solve(table).verdict == verdict
                rows_left.append(len(rows_of(table)))
    assert rows_left.count(0) > 2 and 1 in rows_left


def test_the_complete_search_finds_a_win_that_the_usual_moves_miss(monkeypatch):
    monkeypatch.setattr("app.solver.spider.beam.useful_shifts", lambda columns: ())
    table = table_of(ONE_SUIT, "KS QS JS TS 9S 8S 7S 6S", "AS | 5S 4S 3S 2S")
    verdict, moves = coach.adviser(ONE_SUIT).solve(table)
    assert verdict == "winnable"
    assert not ONE_SUIT.cards_left(replayed(ONE_SUIT, table, moves))
