"""The plans and chances of the coach for Monte Carlo and Thirteens, and its fitter."""

from collections import Counter
from random import Random
from types import MappingProxyType

import pytest

from app.engine.games.monte_carlo import TOUCHING, MonteCarlo
from app.engine.removals import Pairs
from app.solver import coach
from app.solver.review import positions
from app.solver.sliding.grid import cells_of, stock_of
from app.solver.sliding.lines import move_for
from app.solver.sliding.planner import best_plan, chance
from tests.lines import MONTE_CARLO, THIRTEENS
from tests.solver.careless_games import can_be_won, careless_game, log_loss
from tools import fitting
from tools.benchmarks.hints import forget

both = pytest.mark.parametrize("rules", [MONTE_CARLO, THIRTEENS], ids=lambda rules: rules.slug)


class MixedPairs(Pairs):
    """Some ranks pair with themselves, some with another, and Kings leave alone."""

    partners = MappingProxyType(dict(zip("A23456789TJQ", "A2346587T9QJ", strict=True)))


class Neighbours(MonteCarlo):
    removes = MixedPairs(touching=TOUCHING)


def test_a_round_takes_one_pair_more_than_usual_if_only_that_wins():
    line = (
        "2C-2D stock 7C-7S stock 7D-7H stock 5D-5H stock JD-JH stock QC-QH 3C-3S stock KH-KS 9C-9D"
        " stock TC-TD stock 8C-8S stock QD-QS AD-AS 4C-4D"
    )
    state = positions(MONTE_CARLO, 421, line.split())[-1]
    assert coach.hint(MONTE_CARLO, state).move == "KC-KD"
    assert chance(MONTE_CARLO, MONTE_CARLO.view(state)) > 0.8


@both
def test_the_chance_is_certain_only_where_that_is_proved(rules):
    certain = set()
    for deal in range(1, 13):
        for state in careless_game(rules, deal):
            estimate = chance(rules, rules.view(state))
            if len(stock_of(state)) <= 1 or not rules.moves(state):
                assert estimate == can_be_won(rules, state)
                certain.add(estimate)
            elif not 0 < estimate < 1:
                assert (estimate, can_be_won(rules, state)) == (0, False)
    assert certain == {0, 1}


@pytest.mark.parametrize("rules", [MONTE_CARLO, THIRTEENS, Neighbours()], ids=type)
def test_a_plan_is_carried_out_from_any_position_whatever_was_asked_before(rules):
    for deal in range(1, 4):
        for state in Random(deal).sample(careless_game(rules, deal)[:-1], 5):
            plan = best_plan(rules, rules.view(state))
            forget()
            assert best_plan(rules, rules.view(state)) == plan
            if plan.removals and len(stock_of(state)) > 1:
                state = rules.apply(state, move_for(cells_of(state), plan.removals[0]))
                assert best_plan(rules, rules.view(state)).removals == plan.removals[1:]


@pytest.mark.slow
def test_the_fitter_learns_from_nothing_and_repeats_itself():
    rules, model, _, lapses = fitting.FITS["MONTE_CARLO"]
    blank, fitted, again = (fitting.fit(rules, model, games, lapses) for games in (0, 40, 40))
    deals = range(20_001, 20_041)
    assert log_loss(rules, deals, fitted) < 0.95 * log_loss(rules, deals, blank)
    written = {}
    exec(fitting.source([again]), written)
    assert Counter({sign: row[0] for sign, row in written["WEIGHTS"].items()}) == fitted.ahead
    assert Counter({sign: row[1] for sign, row in written["WEIGHTS"].items()}) == fitted.here
