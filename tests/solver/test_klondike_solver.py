import json
from itertools import pairwise

import pytest

from app.engine.game import Game
from app.engine.moves import STOCK, ends
from app.solver.coach import adviser, solve_deal
from app.solver.klondike.adviser import KlondikeAdviser
from app.solver.klondike.exact.outline import Outline
from app.solver.klondike.exact.search import Search
from app.solver.klondike.exact.setup import Setup
from app.solver.klondike.exact.verdicts import examine
from app.solver.klondike.piles import (
    face_up,
)
from app.solver.review import positions
from tests.solver.klondike_games import (
    DRAWS,
    hasty_game,
    narrowed,
    plain_verdict,
    position,
    small_position,
    verdict,
)

ONE, THREE = DRAWS
ENOUGH = 100_000

both_draws = pytest.mark.parametrize("rules", DRAWS, ids=lambda rules: rules.slug)


def wins(rules, state, line):
    game = Game.from_position(rules, 0, state)
    for move in line:
        game = game.play(move)
    return game.status == "won"


@both_draws
def test_it_agrees_with_solvitaire(rules, cases):
    recorded = json.loads((cases / "klondike-verdicts.json").read_text())[rules.slug]
    for known in ("winnable", "unwinnable"):
        found = [verdict(rules, rules.deal(deal), 5000) for deal in recorded[known]]
        assert set(found) <= {known, "unknown"}
        assert found.count(known) >= 0.75 * len(found)


@pytest.mark.slow
@both_draws
def test_small_positions_get_the_verdict_of_a_plain_search(rules):
    proved = 0
    for seed in range(150):
        narrow, state = small_position(rules, seed, ranks=4 + seed % 2, columns=2 + seed % 3)
        found, line = KlondikeAdviser(narrow).solve(state)
        if found == "winnable":
            assert wins(narrow, state, line), seed
        else:
            plain = plain_verdict(narrow, state, 1500)
            assert plain != "winnable", seed
            proved += plain == "unwinnable"
    assert proved >= 40


@both_draws
def test_the_outline_never_rules_out_a_win(rules):
    ruled_out = 0
    for seed in range(400):
        setup = Setup(*small_position(rules, seed, ranks=5 + seed % 3, columns=3 + seed % 3))
        plain, outline = Search(setup), Outline(setup, ENOUGH)
        plain.go_on(ENOUGH)
        reached = plain.win
        while reached:
            assert outline.may_clear(reached[0] & ~setup.talon, reached[3]), seed
            reached = reached[6]
        ruled_out += not outline.may_clear(setup.start[0] & ~setup.talon, setup.start[3])
    assert ruled_out >= 40


@both_draws
def test_a_win_may_need_a_card_back_straight_after_it_went_home(rules):
    # The Jack of hearts goes home to turn up the Queen, and comes back to carry a black ten.
    down = (("9S", "KH", "KC", "JD"), ("JS", "QD", "TS", "TH"), ("JC", "TC", "QC"))
    state = position(down, (("KS",), ("TD",), ("JH",)), (9, 9, 9, 8), ("QS", "KD"), ("QH",))
    rules = narrowed(rules, 3)
    line = KlondikeAdviser(rules).solve(state).moves
    assert wins(rules, state, line)
    assert ("JH>home", "JH>QC") in pairwise(line)


@both_draws
def test_it_wins_from_the_middle_of_a_game_and_of_a_pass(rules):
    won = 0
    for deal in range(1, 13):
        for state in positions(rules, deal, hasty_game(rules, deal).moves)[5:100:19]:
            found, line = adviser(rules).solve(state, 2000)
            assert found != "winnable" or wins(rules, state, line)
            won += found == "winnable"
    assert won >= 10


@both_draws
def test_a_dead_end_is_never_winnable(rules):
    states = [(rules, hasty_game(rules, deal).state) for deal in range(1, 21)]
    states += [small_position(rules, seed) for seed in range(600)]
    ended = [(game, state) for game, state in states if game.is_dead_end(state)]
    assert len(ended) >= 30
    assert {verdict(game, state, ENOUGH) for game, state in ended} == {"unwinnable"}


@both_draws
def test_a_line_wastes_no_moves(rules):
    for deal in range(1, 16):
        line = solve_deal(rules, deal, 2000).moves
        states = positions(rules, deal, line)
        assert len({(state.piles, state.unseen[:7]) for state in states}) == len(states)
        assert len(line) < 230
        for before, (move, following) in zip(states, pairwise(line), strict=False):
            # Only a card that has just uncovered something moves twice running.
            if move != STOCK and ends(move)[0] == ends(following)[0]:
                assert any(up[:1] == (ends(move)[0],) for up in face_up(before)), (deal, move)


def test_out_of_budget_is_unknown_and_the_budget_is_kept():
    for budget in (1, 200, 3000, 30_000):
        found, spent = examine(THREE, THREE.deal(159), budget)
        assert found == "unknown"
        assert budget <= spent <= budget + 100
    assert solve_deal(ONE, 1, 1) == ("unknown", ())


def test_easier_games_prove_a_loss_early():
    assert verdict(ONE, ONE.deal(29), 12_000) == "unwinnable"
    assert verdict(THREE, THREE.deal(29), 12_000) == "unwinnable"


@both_draws
def test_a_won_position_needs_no_search(rules):
    won = position(((),) * 7, ((),) * 7, (13, 13, 13, 13), ())
    assert adviser(rules).solve(won, 0) == ("winnable", ())
