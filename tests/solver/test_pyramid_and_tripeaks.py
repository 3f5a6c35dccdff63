"""What Pyramid and TriPeaks both promise: exact verdicts, fair hints, deals and reviews."""

import json
import pickle
from datetime import date, timedelta
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from app.engine.cards import name
from app.solver import coach, levels
from app.solver.review import review, review_at_once
from tests.solver.peaks_players import (
    PYRAMID,
    TRIPEAKS,
    careless,
    clears,
    coached,
    every_order,
    game_of,
    hasty,
    plainly_winnable,
    shuffled,
    unseen_in,
    wins,
)
from tests.solver.review_claims import check

both_games = pytest.mark.parametrize("rules", [PYRAMID, TRIPEAKS], ids=lambda rules: rules.slug)

# Each day of 2027, a month a line: how far past YYYYMMDD00 its deal is, as a digit in base 36.
DAILIES = {
    "pyramid": """
        0100110010100010104721300101232
        1020100202100005021222000014
        5110000000110016401031010000100
        302010000121012122130104000211
        2202010012030011201001500010403
        011202210001001004100001534100
        0000220020010000111001221011010
        1010111043011201010021032000101
        00121613100021100100002101040a
        0110300120001112021000000002050
        150110010130100002100300012215
        0433100100001200210010002012010
    """,
    "tripeaks": """
        0000101000010000200000101100000
        0000120000101000000100010000
        0000001000000100000000000000000
        000000000010010000020000000000
        1001000000000000000001001020010
        000020001011000001001000000001
        0010001011000000100000000001000
        0010000000001000000000000000103
        110000100010000000100001000010
        0000100000000010021000100000010
        110012010000000000100100000000
        0002000000020000200000001101001
    """,
}


def verdict(rules, table):
    return coach.adviser(rules).solve(table).verdict


def is_hopeless(rules, table):
    return coach.hint(rules, table).reason.code == "hopeless"


def names_any(words, cards):
    return any(str(name(card)) in words for card in cards)


@both_games
def test_verdicts_agree_with_the_recorded_ones(rules, cases, full):
    recorded = json.loads(Path(cases, "classic-verdicts.json").read_text())[rules.slug]
    for deal in range(1, recorded["deals"] + 1) if full else range(105, 130):
        found = coach.solve_deal(rules, deal)
        assert found.verdict == ("unwinnable" if deal in recorded["unwinnable"] else "winnable")
        assert clears(rules, rules.deal(deal), found.moves) == (found.verdict == "winnable")


@both_games
def test_pruning_agrees_with_a_plain_search(rules, full):
    met = []
    for deal in range(1, 61 if full else 25):
        for table in game_of(rules, careless, deal)[0][:-17:-4]:
            found = coach.adviser(rules).solve(table)
            met.append(found.verdict == "winnable")
            assert met[-1] == plainly_winnable(rules, table) == clears(rules, table, found.moves)
    assert min(met.count(True), met.count(False)) >= 10


@both_games
def test_a_search_that_runs_out_says_so(rules):
    assert coach.solve_deal(rules, 1, budget=5).verdict == "unknown"
    assert coach.solve_deal(rules, 1).verdict == "winnable"


@both_games
def test_the_coach_wins_most_deals_that_a_hasty_player_loses(rules):
    deals = [it for it in range(1, 41) if verdict(rules, rules.deal(it)) == "winnable"]
    lost = [deal for deal in deals if not wins(rules, hasty, deal)]
    assert sum(wins(rules, coached, deal) for deal in lost) > len(lost) / 2


@both_games
def test_a_hint_neither_depends_on_an_unseen_card_nor_names_one(rules):
    expert = coach.adviser(rules)
    for deal in range(1, 5):  # in Pyramid's fourth, the coach wants the last unseen card
        for table in game_of(rules, coached if deal == 4 else careless, deal)[0][:-1]:
            hint = expert.hint(table)
            assert hint.move in rules.moves(table)
            assert expert.advise(shuffled(table, deal)) == hint
            assert not names_any(" ".join(map(str, (hint.reason, *hint.asides))), unseen_in(table))


@both_games
def test_with_few_cards_unseen_a_hint_is_hopeless_just_if_no_order_wins(rules):
    met = []
    for deal in range(1, 31):
        late = [it for it in game_of(rules, careless, deal)[0][:-1] if sum(it.unseen) <= 3]
        for table in late[:3]:
            saved = [it for it in every_order(table) if verdict(rules, it) == "winnable"]
            met.append(is_hopeless(rules, table))
            assert met[-1] == (not saved)
            if saved:
                move = coach.hint(rules, table).move
                assert any(verdict(rules, rules.apply(it, move)) == "winnable" for it in saved)
    assert min(met.count(True), met.count(False)) >= 5


@both_games
def test_with_many_cards_unseen_no_shuffle_wins_after_a_hopeless_hint(rules):
    tables = [game_of(rules, hasty, deal)[0][:-1] for deal in range(1, 21)]
    firsts = [next((it for it in game if is_hopeless(rules, it)), game[0]) for game in tables]
    hopeless = [it for it in firsts if sum(it.unseen) > 3 and is_hopeless(rules, it)]
    assert len(hopeless) >= 4
    for table in hopeless:
        assert {verdict(rules, shuffled(table, seed)) for seed in range(10)} == {"unwinnable"}


@both_games
def test_a_year_of_daily_deals_never_changes(rules, full):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
    pinned = [int(digit, 36) for digit in "".join(DAILIES[rules.slug].split())]
    for day, offset in list(zip(days, pinned, strict=True))[:: 1 if full else 4]:
        start = int(f"{day:%Y%m%d}00")
        assert levels.first_winnable(rules, start) == start + offset


@both_games
def test_the_casual_player_s_wins_are_wins_by_the_rules(rules):
    games = coach.adviser(rules).grading.player
    won = [(d, moves) for d in range(1, 21) for moves in islice(games(rules, d), 3) if moves]
    assert len(won) > 5
    assert all(clears(rules, rules.deal(deal), moves) for deal, moves in won)


@both_games
def test_levels_never_change_and_are_only_for_deals_that_can_be_won(rules):
    pinned = {
        "pyramid": "mehmhh-ee-mmmeehe-m-mh-m-mmhh-",
        "tripeaks": "hmemhhhehh-mheeheemehemmhehmem",
    }
    graded = {deal: levels.level_of(rules, deal) for deal in range(101, 131)}
    assert "".join(level[:1] or "-" for level in graded.values()) == pinned[rules.slug]
    assert all(verdict(rules, rules.deal(deal)) == "winnable" for deal in graded if graded[deal])


@both_games
def test_another_player_wins_more_of_the_easier_deals(rules):
    won = {level: [] for level in ("", *levels.GRADES)}
    for deal in range(1, 101):
        won[levels.level_of(rules, deal)].append(wins(rules, hasty, deal))
    hard, medium, easy = (sum(won[level]) / len(won[level]) for level in levels.GRADES)
    assert hard + 0.1 < medium < easy - 0.1


@cache
def losses(rules):
    """Those that one move decided: the deal, its moves, its review and the position before."""
    found = []
    for deal in range(1, 21):
        tables, moves = game_of(rules, careless, deal)
        seen = review(rules, deal, moves)
        assert seen.cause != "unknown"
        assert (seen.cause == "won") == wins(rules, careless, deal)
        if seen.cause in ("mistake", "bad luck"):
            found.append((deal, moves, seen, tables[seen.last_chance]))
    assert len(found) >= 5
    return found


@both_games
def test_a_review_finds_the_move_that_lost(rules):
    for deal, moves, found, before in losses(rules):
        assert clears(rules, before, found.win)
        assert verdict(rules, rules.apply(before, moves[found.last_chance])) == "unwinnable"
        assert pickle.loads(pickle.dumps(found)) == found
        if at_once := review_at_once(rules, deal, moves):
            assert (at_once.cause, at_once.last_chance) == (found.cause, found.last_chance)


@both_games
def test_all_that_a_review_says_of_that_move_is_true(rules):
    for deal, moves, found, _ in losses(rules)[:5]:
        check(rules, deal, moves, found, shuffles=5)
        assert rules is PYRAMID or found.instead.fault
