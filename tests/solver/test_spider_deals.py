"""The deals that Spider promises, and their levels."""

from collections import Counter
from datetime import date, timedelta
from itertools import islice

import pytest

from app.solver import coach, levels
from app.solver.proved import proved_deals
from app.solver.spider.beam import Beam
from tests.solver.spider_players import FOUR_SUITS, SPIDERS, TWO_SUITS, replayed
from tools import proving

every_spider = pytest.mark.parametrize("rules", SPIDERS, ids=lambda rules: rules.slug)

# Each day of 2027, a month a line: how many of its third of the day's numbers are passed over.
DAILIES = {
    "spider": """
        0000000000100000000000010000000
        0000000000100100010010100000
        0000000000000010100100000000100
        010001000000000000000000000000
        0000102000000100000000000000010
        000010000001000001000010000000
        0100000000201000000000000000000
        0000000000210000000000000000001
        000000000000001001000001000001
        0010011000000000000000000000000
        000000000000000000000000011000
        1000000000000000000000000000000
    """,
    "spider-2": """
        1201101010010110020001006100000
        2020103001014100101000100011
        3013003101111000103001103413002
        330000001401010201000001000401
        1110210330000010002000010320012
        111004130000200300210022010122
        0411030032002400020000000310000
        0013000613000110100000010001100
        020032120501101000501002002110
        6010100512011200210000210000011
        011550130001000210120140101031
        0000200012000101102000000000023
    """,
    "spider-4": """
        2103012210000433160312010511000
        0000002100411000032316120030
        0221501120001020210000121011004
        100402024200002134002112002300
        7010412032221000222401011001200
        210400100400000200201131050111
        1001000012311020121000101000110
        1000203131000130201030005320350
        280211201124132141000110000303
        0000141010010100000012100001021
        011140101140300104003303000010
        2201104101100013010250001100204
    """,
}
THIRDS = {"spider": 1, "spider-2": 2, "spider-4": 0}
# Deals 1 to 12: the first letter of each one's level, or a dash for none.
LEVELS = {"spider": "ehemheememee", "spider-2": "mhhm-memmemm", "spider-4": "mhmmhmmemhem"}


@every_spider
def test_a_year_of_daily_deals_never_changes(rules, full):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
    pinned = dict(zip(days, "".join(DAILIES[rules.slug].split()), strict=True))
    for day in days if full else days[::30]:
        start = int(f"{day:%Y%m%d}00")
        found = divmod(levels.first_winnable(rules, start) - start, 3)
        assert found == (int(pinned[day], 36), THIRDS[rules.slug])


@every_spider
@pytest.mark.parametrize("start", [1900010100, 2026120100, 9999123100])
def test_the_daily_deal_of_any_date_has_a_win_that_replays(rules, start):
    deal = levels.first_winnable(rules, start)
    assert not levels.is_stand_in(deal)
    win = Beam(coach.adviser(rules).daily_width).win(rules.deal(deal))
    assert not rules.cards_left(replayed(rules, rules.deal(deal), win.moves()))


@every_spider
def test_levels_never_change(rules):
    found = "".join(levels.level_of(rules, deal)[:1] or "-" for deal in range(1, 13))
    assert found == LEVELS[rules.slug]


@every_spider
@pytest.mark.parametrize("level", levels.GRADES)
def test_a_new_deal_of_every_level_has_a_win_that_replays(rules, level):
    (deal,) = levels.pick_deals(rules, level, list(range(100_000, 100_400)), 1)
    player, games, *_ = coach.adviser(rules).grading
    wins = filter(None, islice(player(rules, deal), games))
    moves = next((win.moves() for win in wins), None) or coach.solve_deal(rules, deal).moves
    assert not rules.cards_left(replayed(rules, rules.deal(deal), moves))


@pytest.mark.parametrize("rules", [TWO_SUITS, FOUR_SUITS], ids=lambda rules: rules.slug)
def test_the_list_is_what_its_program_proves_and_its_wins_replay(rules):
    listed = list(proved_deals(rules).items())
    first = list(proving.proved(rules.slug, 3).items())
    assert first and listed[: len(first)] == first
    assert min(Counter(grade for _, grade in listed).values()) > 400
    for deal, grade in listed[-1 :: -len(listed) // 2]:
        assert 10**5 <= deal < 10**9 and levels.grade_of(rules, deal) == grade
        moves = coach.solve_deal(rules, deal).moves
        assert not rules.cards_left(replayed(rules, rules.deal(deal), moves))


def test_a_game_that_extends_a_listed_one_has_no_list():
    class Variant(type(TWO_SUITS)):
        pass

    assert proved_deals(TWO_SUITS) and not proved_deals(Variant())
