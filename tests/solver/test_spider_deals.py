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

# Each day of 2027, a month a line: how far past YYYYMMDD00 its deal is, as a digit in base 36.
DAILIES = {
    "spider": """
        1000010000001000110000000111010
        1000000000200000000020000000
        0000000000000000000000000010000
        100000001000000100000000000000
        1001000000001000000000001000000
        000000100000000110000000010010
        0010000000310000001000001000000
        0000000000000000101010000100010
        000010000010000000000000010000
        0001000000000000000001000000000
        000010010010000000001001100000
        2000100000000010100000000100100
    """,
    "spider-2": """
        0111000000001011110021020120010
        3000001120100000020220002104
        1010001020100100000004011010001
        400002111120130010000011000000
        0100100110020002004201001300200
        010000100220000100100000250110
        0033142000113020211000001010000
        1000000010002010112010100001510
        140040001021001200001200100102
        3041101300101100400101030110011
        011100010120000030011502104000
        1000002000000121110220000200101
    """,
    "spider-4": """
        1101011420000112140122030211000
        0000001100123000014125220090
        0111101120001010410000111012001
        100201022100004171001226001100
        4010121011623000211103013003100
        210100200200000100602243010313
        1001000014213020211000203000120
        2000101121000210201050001250110
        120421202122314251000210000101
        0000121010010200000011100001011
        032110101110200201001401000010
        2202102102100031010120001300201
    """,
}
# Deals 1 to 12: the first letter of each one's level, or a dash for none.
LEVELS = {"spider": "ehemheememee", "spider-2": "mhhm-memmemm", "spider-4": "mhmmhmmemhem"}


@every_spider
def test_a_year_of_daily_deals_never_changes(rules, full):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
    pinned = dict(zip(days, "".join(DAILIES[rules.slug].split()), strict=True))
    for day in days if full else days[::30]:
        start = int(f"{day:%Y%m%d}00")
        assert levels.first_winnable(rules, start) - start == int(pinned[day], 36)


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
