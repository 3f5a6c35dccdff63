from bisect import bisect_right
from itertools import islice

import pytest

from app.engine.games.thirteens import Thirteens
from app.solver import coach, levels
from app.solver.general.casual import casual_games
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


def test_a_variant_is_graded_by_the_general_player():
    class Variant(Thirteens):
        pass

    rules = Variant()
    grades = [levels.grade_of(rules, deal) for deal in range(1, 21)]
    wins = [sum(islice(casual_games(rules, deal), 10)) for deal in range(1, 21)]
    assert grades == [levels.GRADES[bisect_right((1, 3), count)] for count in wins]
    assert len(set(grades)) > 1
