"""The rating's arithmetic, and what it makes of simulated players."""

from functools import cache
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.catalogue import GAMES
from app.solver import levels
from app.solver.coach import adviser
from app.solver.rating.estimate import Rated, rating_after
from app.solver.rating.landmarks import LANDMARKS
from app.solver.rating.suiting import grade_to_deal
from tests.engine.other_games import AcesUp
from tests.lines import MONTE_CARLO
from tests.solver import rated_players
from tools import landmarks

SIMPLE_PLAYERS = ("random", "take everything", "look ahead")
games = st.lists(st.builds(Rated, st.integers(0, 100), st.booleans()), max_size=30).map(tuple)


@cache
def results():
    return rated_players.results_of(MONTE_CARLO, SIMPLE_PLAYERS, range(2001, 2601))


@pytest.mark.parametrize("slug", LANDMARKS)
def test_the_coach_is_above_the_hasty_player_and_the_typical_deals_are_of_every_level(slug):
    rules, (hasty, coach, eases) = GAMES[slug], LANDMARKS[slug]
    assert hasty < coach and max(eases) <= adviser(rules).grading.games
    assert not rules.has_levels or tuple(rating_after(rules, ()).chances) == levels.GRADES


def test_a_game_that_has_yet_to_be_measured_has_a_rating_too():
    rules = AcesUp()
    rating = rating_after(rules, (Rated(1, True),))
    assert rating.value > rating.trend[0] and tuple(rating.chances) == levels.GRADES


def test_the_typical_deals_and_the_hasty_player_are_as_measured(monkeypatch):
    monkeypatch.setattr(landmarks, "coach_wins", lambda rules, deal: False)
    measured, kept = landmarks.measure(MONTE_CARLO, range(1, 1001)), LANDMARKS[MONTE_CARLO.slug]
    assert (measured.hasty, measured.eases) == (kept.hasty, kept.eases)


@pytest.mark.parametrize("slug", ["monte-carlo", "nestor", "klondike-3", "la-belle-lucie"])
def test_a_deal_is_weighed_at_the_level_that_its_table_shows(slug):
    for deal in range(1, 16):
        assert levels.ease_and_level(GAMES[slug], deal)[1] == levels.level_of(GAMES[slug], deal)


@given(games, st.integers(0, 100))
def test_a_win_never_lowers_it_and_a_loss_never_raises_it(played, ease):
    lost, won = (rating_after(MONTE_CARLO, (*played, Rated(ease, it))) for it in (False, True))
    assert 0 <= lost.value <= rating_after(MONTE_CARLO, played).value <= won.value <= 1000


def test_a_hard_win_is_worth_more_than_an_easy_one_and_an_easy_loss_costs_more():
    for played in results().values():
        for won in (False, True):
            before = tuple(played[:30])
            hard, easy = (rating_after(MONTE_CARLO, (*before, Rated(it, won))) for it in (2, 70))
            assert hard.value > easy.value


def test_it_is_unsure_at_first_and_sure_after_forty_games():
    for played in results().values():
        assert rating_after(MONTE_CARLO, tuple(played[:14])).is_unsure
        assert not rating_after(MONTE_CARLO, tuple(played[:40])).is_unsure


def test_it_follows_a_player_who_gets_better():
    weak, _, strong = results().values()
    trend = rating_after(MONTE_CARLO, (*weak[:200], *strong[:200])).trend
    assert trend[200] < 300 and trend[400] > 500


def test_after_forty_games_the_simple_players_are_in_order_nine_times_in_ten():
    assert rated_players.share_in_order(MONTE_CARLO, results(), trials=200) >= 0.9


@pytest.mark.parametrize("name", SIMPLE_PLAYERS)
def test_it_is_the_wins_in_a_thousand_deals_within_its_doubt_whatever_deals_are_played(name):
    played, random = results()[name], Random(1)
    truth = 1000 * fmean(game.won for game in played)
    spans = (rated_players.rating_from(MONTE_CARLO, played, random).span for _ in range(60))
    assert fmean(low <= truth <= high for low, high in spans) >= 0.9
    assert rated_players.share_that_agree(MONTE_CARLO, played, trials=60) >= 0.9


@pytest.mark.parametrize("name", ["take everything", "look ahead"])
def test_deals_that_follow_it_are_won_about_two_times_in_three(name):
    random = Random(1)
    shares = (
        rated_players.wins_when_matched(MONTE_CARLO, results()[name], random) for _ in range(8)
    )
    assert 0.58 <= fmean(shares) <= 0.75


def test_the_weakest_get_easy_deals_and_the_strongest_hard_ones():
    for won, grade in ((False, "easy"), (True, "hard")):
        rating = rating_after(MONTE_CARLO, tuple(Rated(ease, won) for ease in range(0, 80, 2)))
        assert {grade_to_deal(rating, draw) for draw in (0, 0.5, 0.999)} == {grade}
