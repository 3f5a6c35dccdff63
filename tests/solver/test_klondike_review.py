import pickle
from functools import cache, partial, reduce
from itertools import takewhile

import pytest

from app.engine.moves import STOCK
from app.solver.coach import adviser, solve_deal
from app.solver.general import hindsight
from app.solver.general.chances import trial
from app.solver.review import positions, review, review_at_once
from tests.solver.klondike_games import DRAWS, hasty_game, verdict
from tests.solver.ordinary_games import greedy_game
from tests.solver.review_claims import check

ONE, THREE = DRAWS
EFFORT = 1 / 4
ENOUGH = 200_000

both_draws = pytest.mark.parametrize("rules", DRAWS, ids=lambda rules: rules.slug)


@cache
def losses(rules):
    """Those that one move decided, with the positions before and after it."""
    found = []
    for deal in range(1, 21 if rules.stock.cards == 1 else 12):
        moves = hasty_game(rules, deal).moves
        seen = review(rules, deal, moves, EFFORT)
        if seen.cause in ("mistake", "bad luck"):
            found.append(
                (deal, moves, seen, *positions(rules, deal, moves)[seen.last_chance :][:2])
            )
    assert len(found) >= 4
    return found


@pytest.mark.slow
@both_draws
def test_it_finds_the_move_that_lost(rules):
    for _, moves, found, before, after in losses(rules):
        kept = found.last_chance + 1
        assert found.verdicts == ("winnable",) * kept + ("unwinnable",) * (len(moves) + 1 - kept)
        assert not rules.cards_left(reduce(rules.apply, found.win, before))
        assert verdict(rules, after, ENOUGH) == "unwinnable"
        assert rules.stock.cards > 1 or moves[found.last_chance] != STOCK
        assert pickle.loads(pickle.dumps(found)) == found


def test_bad_luck_names_the_move_that_kept_the_win_and_the_card_that_turned_up():
    moves = greedy_game(ONE, 375, ["JC>QD", "QH>KC"])
    found = review(ONE, 375, moves)
    check(ONE, 375, moves, found, shuffles=10)
    assert (found.cause, found.last_chance, found.instead.better) == ("bad luck", 1, ("QD>KC",))
    assert str(found.luck) == "Your move turned up the four of diamonds."
    assert str(found.foresight).startswith("Nobody could have known")


def test_the_coach_does_not_agree_with_a_move_that_it_would_make_later():
    moves = greedy_game(ONE, 317)
    found = review(ONE, 317, moves)
    check(ONE, 317, moves, found)
    assert (found.cause, found.coach, found.mistake.played) == ("mistake", None, ("6H>home",))


def test_chances_do_not_depend_on_where_the_hidden_cards_lay():
    _, moves, found, before, _ = losses(THREE)[0]
    judge = partial(adviser(THREE).glance, effort=1 / 16)
    tried, imagined = (
        trial(THREE, table, moves[found.last_chance], found.win[:1], judge)
        for table in (before, THREE.as_seen(before))
    )
    assert before != THREE.as_seen(before) and tried == imagined


@pytest.mark.parametrize(
    ("better", "words"),
    [
        (("AS>home",), "Send the Ace of spades home."),
        ((STOCK,), "Leave the Jack of clubs, and turn the stock."),
        (("AS>home", STOCK), "Send the Ace of spades home. Turn the stock."),
        (("AS>home", "AH>home"), "Send the Ace of spades home. Go on to move the Ace of hearts."),
        (
            ("AS>home", "JC>QD"),
            "Leave the Jack of clubs for now. Send the Ace of spades home.",
        ),
        ((STOCK, "4H>5C"), "Go on through the stock. Put the four of hearts on the five of clubs."),
    ],
)
def test_advice(better, words):
    assert str(hindsight.instructions(ONE, better, instead_of="JC>QD")) == words


def test_advice_goes_through_the_stock_only_as_far_as_it_has_been_seen():
    start, plan = ONE.deal(1), (STOCK, "4H>5C")
    assert hindsight.as_far_as_seen(ONE, start, plan, seen=start) == (STOCK,)
    assert hindsight.as_far_as_seen(ONE, start, plan, seen=ONE.apply(start, STOCK)) == plan


@both_draws
def test_the_other_causes(rules):
    win = solve_deal(rules, 2).moves
    assert review(rules, 2, win, EFFORT).cause == "won"
    assert review(rules, 2, win[:40]).cause == "gave up"
    assert review_at_once(rules, 2, win[:-9]).cause == "gave up"
    moves = hasty_game(rules, 29).moves
    assert review_at_once(rules, 29, moves) is None
    assert review(rules, 29, moves)[:2] == ("unwinnable deal", ("unwinnable",) * (len(moves) + 1))


def test_it_says_when_it_cannot_tell():
    found = review(THREE, 159, hasty_game(THREE, 159).moves, 1 / 200)
    assert found.cause == "unknown"
    doubtful = list(takewhile("unknown".__eq__, found.verdicts))
    assert doubtful
    assert set(found.verdicts[len(doubtful) :]) == {"unwinnable"}
