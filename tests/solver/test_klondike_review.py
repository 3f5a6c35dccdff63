import pickle
from functools import cache, reduce
from itertools import takewhile

import pytest

from app.engine.cards import PACK, name
from app.engine.moves import STOCK, ends
from app.solver.coach import adviser, solve_deal
from app.solver.general import hindsight
from app.solver.klondike.piles import (
    face_down,
)
from app.solver.review import positions, review, review_at_once
from tests.solver.klondike_games import DRAWS, hasty_game, hidden_cards, position, verdict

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


def hidden_in(state):
    return set(hidden_cards(state))


def glance(rules):
    return lambda state: verdict(rules, state, 3000)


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


def test_a_mistake_has_a_better_move_that_keeps_the_win():
    mistakes = [(rules, *loss) for rules in DRAWS for loss in losses(rules) if loss[2].mistake]
    assert mistakes
    for rules, _, moves, found, before, _ in mistakes:
        played, better, *_ = found.mistake
        assert played == (moves[found.last_chance],)
        assert better[0] == adviser(rules).hint(before).move != played[0]
        assert verdict(rules, reduce(rules.apply, better, before), ENOUGH) == "winnable"


@both_draws
def test_it_names_no_card_that_is_still_hidden(rules):
    for deal, moves, found, before, after in losses(rules):
        if found.mistake:
            words, hidden = str(found.mistake.advice), hidden_in(before)
            assert not {card for move in found.mistake.better for card in ends(move)} & hidden
        else:
            words = f"{found.excuse} {review(rules, deal, moves).luck}"
            hidden = hidden_in(after)
        assert not [card for card in hidden if str(name(card)) in words]


@pytest.mark.slow
def test_blame_does_not_depend_on_where_the_hidden_cards_lay():
    for _, moves, found, before, _ in losses(THREE)[:3]:
        move, plan = moves[found.last_chance], adviser(THREE).hint(before).plan
        blamed = hindsight.is_clear_error(THREE, before, move, plan, glance(THREE))
        assert (
            hindsight.is_clear_error(THREE, THREE.as_seen(before), move, plan, glance(THREE))
            == blamed
        )
        assert not hindsight.is_clear_error(THREE, before, move, (move,), glance(THREE))


def test_luck_names_the_card_that_turned_up():
    state = ONE.deal(1)
    luck = hindsight.luck(ONE, state, "AS>home", glance(ONE))
    assert str(luck).startswith(f"Your move turned up the {name(face_down(state)[6][-1])}. ")
    assert 0 < luck.facts["outcome"].facts["winnable"] <= hindsight.SHUFFLES
    assert hindsight.luck(ONE, state, STOCK, glance(ONE)).code == "some shuffles win"


def test_with_nothing_hidden_there_is_no_luck():
    kings = tuple((card,) for card in PACK[-4:])
    state = position(((),) * 4, kings, (12, 12, 12, 12))
    assert hindsight.is_all_known(ONE, state)
    assert hindsight.is_clear_error(ONE, state, "KS>home", ("KH>home",), glance(ONE))


@pytest.mark.parametrize(
    ("better", "advice"),
    [
        (("AS>home",), "It was better to send the Ace of spades home."),
        ((STOCK, "4H>5C"), "It was better to turn the stock."),
        (
            ("AS>home", "AH>home"),
            "It was better to send the Ace of spades home. "
            "The coach would go on to play the Ace of hearts.",
        ),
    ],
)
def test_advice(better, advice):
    columns_seen = ONE.deal(1)._replace(unseen=(*[0] * 12, 24))
    plan = hindsight.foreseeable(ONE, columns_seen, better)
    assert str(hindsight.advice(ONE, plan)) == f"{advice} Then the board can still be cleared."


def test_advice_goes_through_a_stock_that_has_been_seen():
    seen = ONE.deal(1)._replace(unseen=(*range(7), *[0] * 6))
    plan = hindsight.foreseeable(ONE, seen, (STOCK, "4H>5C"))
    assert plan == (STOCK, "4H>5C")
    advice = hindsight.advice(ONE, plan)
    assert "through the stock, and put the four of hearts on the five of clubs" in str(advice)


@both_draws
def test_the_other_causes(rules):
    win = solve_deal(rules, 2).moves
    assert review_at_once(rules, 2, win).cause == "won"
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
