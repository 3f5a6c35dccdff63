"""The deals that FreeCell promises, and their levels."""

from datetime import date, timedelta
from itertools import islice, pairwise
from random import Random

from app.solver import coach, levels
from app.solver.freecell.casual import casual_game, casual_games
from app.solver.freecell.position import is_won, pack
from tests.solver.freecell_players import FREECELL, thoughtful, wins, with_safe_cards_home

# Each day of 2027, a month a line: how far past YYYYMMDD00 its deal is, as a digit in base 36.
DAILIES = """
    0010000010010031001010201000003
    0004020002102020010102012000
    3001100410020021001101000100020
    210210000000100020002012003020
    0100240100001002002031000000100
    012000300200400014210010020010
    0001000101000000000000100001110
    0000100021002102100110010000000
    101101000001112001001100000000
    0101030000010100101100012010020
    133200020101040101100002020001
    0000000001142000011200000021001
"""
# Of twelve games of each of deals 1 to 20.
CASUAL_WINS = [0, 5, 11, 0, 4, 1, 2, 10, 0, 0, 8, 0, 3, 0, 8, 7, 0, 7, 9, 3]


def test_a_year_of_daily_deals_never_changes(full):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
    pinned = list(zip(days, "".join(DAILIES.split()), strict=True))
    for day, digit in pinned[:: 1 if full else 12]:
        start = int(f"{day:%Y%m%d}00")
        assert levels.first_winnable(FREECELL, start) == start + int(digit, 36)


def test_the_casual_player_never_changes():
    assert [sum(islice(casual_games(FREECELL, d), 12)) for d in range(1, 21)] == CASUAL_WINS


def test_the_casual_player_s_wins_are_wins_by_the_rules():
    games = {
        deal: casual_game(pack(FREECELL.deal(deal)), Random(deal).random) for deal in range(1, 21)
    }
    won = {deal: game for deal, game in games.items() if is_won(game[-1])}
    assert won
    for deal, game in won.items():
        table = with_safe_cards_home(FREECELL.deal(deal))
        for position in game[1:]:
            tables = (FREECELL.apply(table, move) for move in FREECELL.moves(table))
            table = with_safe_cards_home(next(it for it in tables if pack(it) == position))
        assert not FREECELL.cards_left(table)


def test_a_deal_has_a_level_only_if_it_can_be_won():
    assert levels.level_of(FREECELL, 11_982) == ""
    assert not coach.adviser(FREECELL).promises(11_982)


def test_another_player_wins_more_of_the_easier_deals(full):
    results = {level: [] for level in levels.GRADES}
    for deal in range(1, 121 if full else 41):
        results[levels.grade_of(FREECELL, deal)].append(wins(thoughtful, deal))
    rates = [sum(won) / len(won) for won in results.values()]
    assert all(harder < easier for harder, easier in pairwise(rates)), rates
