"""The deals that Klondike promises, and their levels."""

from datetime import date, timedelta
from itertools import islice

import pytest

from app.engine.moves import STOCK, ends
from app.solver import coach, levels
from app.solver.klondike.coach.casual import casual_games
from app.solver.klondike.piles import (
    STOCK_PILE,
    WASTE,
)
from tests.solver.klondike_players import KLONDIKES

both_games = pytest.mark.parametrize("rules", KLONDIKES, ids=lambda rules: rules.slug)

# Each day of 2027, a month a line: how far past YYYYMMDD00 its deal is, as a digit in base 36.
DAILIES = {
    "klondike": """
        1001300021032710102331310320000
        1010100012121000100010042031
        3000210002400001001000112000002
        101001010161110000010220020000
        0000053000020011312001100010010
        111012101111411101001121300100
        0002110050100001301102131012101
        3220010101001011010100211000110
        010010122302102000000012610000
        0200000020000101000000203310010
        203301401011002221000100121310
        0042202020113200101011002111000
    """,
    "klondike-3": """
        14004e0e0623236710a83d918352120
        40a8206013141025500430052267
        330344200245554350311012838ea05
        2040958101f11k062004476d014310
        52736532a212101a2322519519a1013
        11131r241345424853002037570600
        240531m045060d19k00404052028104
        022a010213f55032510760221151140
        1c009c512c1737202370715272000e
        020231356014021482021024c498010
        649391cd2631202431100100153720
        0045302633134c00111291125427841
    """,
}


@both_games
def test_a_year_of_daily_deals_never_changes(rules):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
    starts = [int(f"{day:%Y%m%d}00") for day in days]
    pinned = [int(digit, 36) for digit in "".join(DAILIES[rules.slug].split())]
    assert [levels.first_winnable(rules, start) - start for start in starts] == pinned


@both_games
def test_the_casual_player_s_wins_are_wins_by_the_rules(rules):
    wins = [(d, won) for d in range(1, 41) for won in islice(casual_games(rules, d), 3) if won]
    assert len(wins) > 5
    for deal, moves in wins:
        state = rules.deal(deal)
        for move in moves:
            card = ends(move)[0]
            for _ in range(50):
                if card in state.piles[STOCK_PILE] or card in state.piles[WASTE][:-1]:
                    state = rules.apply(state, STOCK)
            assert move in rules.moves(state)
            state = rules.apply(state, move)
        assert not rules.cards_left(state)


@both_games
def test_a_deal_has_a_level_only_if_it_can_be_won(rules):
    graded = {deal: levels.level_of(rules, deal) for deal in range(1, 31)}
    assert set(graded.values()) == {"", *levels.GRADES}
    assert all(graded[deal] for deal in graded if coach.adviser(rules).promises(deal))
    beyond_casual = [d for d in graded if graded[d] and not any(islice(casual_games(rules, d), 20))]
    assert beyond_casual
    for deal in beyond_casual:
        assert graded[deal] == "hard"
        assert coach.solve_deal(rules, deal).verdict == "winnable"
