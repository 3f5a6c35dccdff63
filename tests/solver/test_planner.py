"""The plans and chances of the coach for Monte Carlo and Thirteens."""

from itertools import permutations
from math import inf
from random import Random
from statistics import fmean, median
from types import MappingProxyType

import pytest

from app.engine.games.monte_carlo import TOUCHING, MonteCarlo
from app.engine.moves import STOCK
from app.engine.removals import Pairs
from app.solver import coach
from app.solver.review import positions
from app.solver.sliding.grid import cells_of, stock_of
from app.solver.sliding.lines import move_for
from app.solver.sliding.outlook import Outlook
from app.solver.sliding.packed import GAP_BYTE, encode, packing
from app.solver.sliding.planner import best_plan, chance
from app.solver.sliding.rounds import patient_rounds, rounds
from app.solver.sliding.search import Search
from app.solver.sliding.trials import best_round
from tests.lines import MONTE_CARLO, THIRTEENS
from tests.solver.careless_games import can_be_won, careless_game, packed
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


def can_win(pack, ranks):
    return Search(pack, inf).win(ranks) is not None


@both
def test_a_game_that_some_round_wins_is_won_by_a_patient_one(rules):
    pack, outcomes = packing(rules), set()
    for deal in range(1, 41):
        for state in careless_game(rules, deal)[:-1]:
            if 0 < len(stock := encode(stock_of(state))) < 12:
                grid = encode(cells_of(state))
                every = dict(rounds(grid, pack.removals(grid))).keys() - {grid}
                patient = patient_rounds(grid, pack.removals(grid)).keys()
                assert patient <= every
                outcomes.add(won := any(can_win(pack, known + stock) for known in every))
                assert any(can_win(pack, known + stock) for known in patient) == won
    assert outcomes == {True, False}


def test_trials_overrule_an_outlook_that_prefers_a_round_which_seldom_wins():
    pack, overruled = packing(MONTE_CARLO), 0
    for deal in range(1, 41):
        for state in careless_game(MONTE_CARLO, deal)[:-1]:
            grid, unseen = packed(state)
            if len(unseen) != 5:
                continue
            orders = {bytes(order) for order in permutations(unseen)}
            shares = {
                known: fmean(can_win(pack, known + order) for order in orders)
                for known in patient_rounds(grid, pack.removals(grid))
            }
            worst, best = min(shares, key=shares.get), max(shares, key=shares.get)
            if shares[best] - shares[worst] > 0.4:
                assert best_round(pack, {worst: 9.0, best: 3.0}, unseen) == best
                overruled += 1
    assert overruled >= 3


@both
def test_the_outlook_gives_better_odds_to_rounds_that_win(rules):
    pack, odds = packing(rules), {True: [], False: []}
    for deal in range(1, 61):
        for state in careless_game(rules, deal):
            if 3 < len(stock_of(state)) < 12 and rules.moves(state) == [STOCK]:
                grid, unseen = packed(state)
                known = grid.replace(GAP_BYTE, b"")
                odds[can_be_won(rules, state)].append(Outlook(pack, unseen).odds(known))
    assert median(odds[True]) > 3 * median(odds[False])
