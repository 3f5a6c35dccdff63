from bisect import bisect_right

import pytest
from app.engine.thirteens import Thirteens

from app.solver import coach, levels
from tests.lines import MONTE_CARLO, THIRTEENS

both = pytest.mark.parametrize("rules", [MONTE_CARLO, THIRTEENS], ids=lambda rules: rules.slug)


@both
@pytest.mark.parametrize("level", levels.GRADES)
def test_a_picked_deal_is_winnable_and_keeps_its_grade(rules, level):
    picked = levels.pick_deals(rules, level, list(range(1, 401)), 3)
    assert len(picked) == 3
    for deal in picked:
        assert coach.solve_deal(rules, deal).verdict == "winnable"
        assert levels.grade_of(rules, deal) == level


def test_a_game_that_sets_its_own_limits_is_graded_by_random_moves():
    class Variant(Thirteens):
        grade_limits = (8, 9)

    rules = Variant()
    grades = [levels.grade_of(rules, deal) for deal in range(1, 13)]
    wins = [levels.careless_wins(rules, deal) for deal in range(1, 13)]
    assert grades == [levels.GRADES[bisect_right((8, 9), count)] for count in wins]
    assert len(set(grades)) > 1
