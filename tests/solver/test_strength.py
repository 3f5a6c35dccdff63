"""Wins are too noisy to count in a few seconds, so the coach's parts are measured as well."""

from collections import Counter
from itertools import count, islice, pairwise
from math import log, sqrt
from random import Random
from statistics import fmean
from types import MappingProxyType

import pytest

from app.engine.grid import GAP
from app.engine.monte_carlo import MonteCarlo
from app.engine.moves import STOCK
from app.solver import coach
from app.solver.review import positions
from app.solver.sliding import trials
from app.solver.sliding.lines import move_for
from app.solver.sliding.outlook import Outlook
from app.solver.sliding.packed import encode, packing
from app.solver.sliding.planner import best_plan, chance, is_clearly_better
from tests.lines import MONTE_CARLO, THIRTEENS, eager_line
from tools import fitting
from tools.benchmarks import calibration
from tools.benchmarks.hints import forget

both = pytest.mark.parametrize("rules", [MONTE_CARLO, THIRTEENS], ids=lambda rules: rules.slug)


class Neighbours(MonteCarlo):
    """Some ranks pair with themselves, some with another, and Kings leave alone."""

    wants = MappingProxyType(dict(zip("A23456789TJQ", "A2346587T9QJ", strict=True)))


def careless_game(rules, deal):
    return positions(rules, deal, eager_line(rules, deal)[0])


def can_be_won(rules, state):
    return coach.adviser(rules).solve(state).verdict == "winnable"


def packed(state):
    return encode(state.cells), bytes(sorted(encode(state.stock)))


def surprise(rules, model, deals):
    """The outlook's log-loss on whether the rounds of careless games can be won."""
    losses = []
    for deal in deals:
        for state in careless_game(rules, deal)[1:]:
            if GAP in state.cells and len(state.stock) > 3 and rules.moves(state) == [STOCK]:
                grid, unseen = packed(state)
                score = Outlook(packing(rules), unseen, model).score(grid.replace(b"\0", b""))
                losses.append(-log(0.001 + (score if can_be_won(rules, state) else 1 - score)))
    return fmean(losses)


@pytest.mark.parametrize(("rules", "most"), [(MONTE_CARLO, 0.42), (THIRTEENS, 0.12)], ids=type)
def test_the_outlook_tells_won_positions_from_lost_ones(rules, most):
    assert surprise(rules, None, range(20_001, 20_151)) < most


def test_the_coach_wins_most_games_that_careless_play_loses():
    lost = (deal for deal in count(20_001) if eager_line(MONTE_CARLO, deal)[1] == "lost")
    winnable = (deal for deal in lost if can_be_won(MONTE_CARLO, MONTE_CARLO.deal(deal)))
    games = [coach.autoplay(MONTE_CARLO, deal) for deal in islice(winnable, 16)]
    assert sum(game.status == "won" for game in games) >= 12


def test_a_round_takes_one_pair_more_than_usual_if_only_that_wins():
    line = (
        "2C-2D stock 7C-7S stock 7D-7H stock 5D-5H stock JD-JH stock QC-QH 3C-3S stock KH-KS 9C-9D"
        " stock TC-TD stock 8C-8S stock QD-QS AD-AS 4C-4D"
    )
    state = positions(MONTE_CARLO, 421, line.split())[-1]
    assert coach.hint(MONTE_CARLO, state).move == "KC-KD"
    assert chance(MONTE_CARLO, MONTE_CARLO.view(state)) > 0.8


def test_trials_find_lost_positions_harder_than_won_ones():
    eases = {True: [], False: []}
    for deal in range(20_001, 20_081):
        for state in [s for s in careless_game(MONTE_CARLO, deal) if 3 < len(s.stock) < 10][:1]:
            ease = min(trials.ceilings(packing(MONTE_CARLO), *packed(state)))
            eases[can_be_won(MONTE_CARLO, state)].append(ease)
    assert fmean(eases[True]) - fmean(eases[False]) > 0.3


def test_a_clear_mistake_shows_as_a_fall_in_the_chance():
    falls = []
    for deal in range(20_001, 20_013):
        views = map(MONTE_CARLO.view, careless_game(MONTE_CARLO, deal)[:-1])
        for before, after in pairwise(views):
            plans = best_plan(MONTE_CARLO, before), best_plan(MONTE_CARLO, after)
            if before.unseen == after.unseen and is_clearly_better(*plans):
                falls.append(chance(MONTE_CARLO, before) - chance(MONTE_CARLO, after))
    assert len(falls) >= 10
    assert fmean(fall > 0.02 for fall in falls) > 0.75


def test_the_chance_matches_how_often_the_coach_goes_on_to_win():
    outcomes = list(calibration.in_doubt(MONTE_CARLO, range(20_001, 20_021)))
    estimates = [(chance(MONTE_CARLO, MONTE_CARLO.view(state)), won) for state, won in outcomes]
    error = sqrt(sum(estimate * (1 - estimate) for estimate, _ in estimates))
    assert abs(sum(won - estimate for estimate, won in estimates)) < 2 * error


@both
def test_the_chance_is_certain_only_where_that_is_proved(rules):
    certain = set()
    for deal in range(1, 13):
        for state in careless_game(rules, deal):
            estimate = chance(rules, rules.view(state))
            if len(state.stock) <= 1 or not rules.moves(state):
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
            if plan.removals and len(state.stock) > 1:
                state = rules.apply(state, move_for(state.cells, plan.removals[0]))
                assert best_plan(rules, rules.view(state)).removals == plan.removals[1:]


def test_the_fitter_learns_from_nothing_and_repeats_itself():
    rules, model, _, lapses = fitting.FITS["MONTE_CARLO"]
    blank, fitted, again = (fitting.fit(rules, model, games, lapses) for games in (0, 40, 40))
    deals = range(20_001, 20_041)
    assert surprise(rules, fitted, deals) < 0.95 * surprise(rules, blank, deals)
    written = {}
    exec(fitting.source({"TABLE": again}), written)
    assert Counter({sign: pair[0] for sign, pair in written["TABLE"].items()}) == fitted.ahead
    assert Counter({sign: pair[1] for sign, pair in written["TABLE"].items()}) == fitted.here
