"""Spider's hints and reviews: that they get somewhere, and that what they say is true."""

from functools import cache
from itertools import pairwise

import pytest

from app.engine.cards import value_of
from app.engine.dead_end import is_dead_end
from app.engine.moves import STOCK
from app.locales.spider import SPIDER
from app.solver import coach
from app.solver.review import positions, review
from app.solver.spider.hints import purpose
from app.solver.spider.planner import plan
from tests.solver.spider_players import (
    FOUR_SUITS,
    ONE_SUIT,
    SPIDERS,
    TWO_SUITS,
    plain_game,
    replayed,
    short_sighted_game,
    table_of,
    verdict_by_the_engine,
)

every_spider = pytest.mark.parametrize("rules", SPIDERS, ids=lambda rules: rules.slug)


@cache
def followed(rules, deal, lookahead):
    """Each table and its plan, for a player who makes only the first move of every plan."""
    table, steps = rules.deal(deal), {}
    while rules.moves(table) and (moves := plan(rules.view(table), lookahead).moves):
        assert table not in steps, "the hints lead in a circle"
        steps[table] = moves
        table = replayed(rules, table, moves[:1])
    return steps, table


def outcome_of(rules, table):
    return str(coach.hint(rules, table).reason.facts["outcome"])


@every_spider
@pytest.mark.parametrize("lookahead", [5, 40, 300])
def test_hints_never_circle_however_soon_the_search_is_cut_short(rules, lookahead):
    for deal in (1, 2) if lookahead < 300 else (1,):
        steps, last = followed(rules, deal, lookahead)
        assert not last.piles[rules.stock_pile]
        assert len(steps) < 300


@every_spider
def test_a_hint_never_takes_back_the_last_one(rules):
    for deal in (1, 2):
        tables = list(followed(rules, deal, 300)[0])
        layouts = [sorted(rules.view(table).piles) for table in tables]
        assert all(one != other for one, other in pairwise(layouts))
        assert all(one != other for one, other in zip(layouts, layouts[2:], strict=False))


def test_following_the_hints_wins():
    assert coach.autoplay(ONE_SUIT, 2).status == "won"


@pytest.mark.parametrize(("rules", "least"), [(ONE_SUIT, 8), (TWO_SUITS, 3)], ids=["one", "two"])
def test_even_a_short_look_ahead_wins_often(rules, least):
    assert sum(short_sighted_game(rules, deal)[1] for deal in range(1, 11)) >= least


def test_a_hint_does_not_depend_on_the_hidden_cards():
    for table in list(followed(TWO_SUITS, 1, 300)[0])[:40:5]:
        piles = [
            cards[:unseen][::-1] + cards[unseen:]
            for cards, unseen in zip(table.piles, table.unseen, strict=True)
        ]
        other = table._replace(piles=tuple(piles))
        assert other != table
        assert coach.hint(TWO_SUITS, other) == coach.hint(TWO_SUITS, table)


def is_achieved(rules, code, facts, before, move):
    after, column = rules.apply(before, move), facts.get("column", 0) - 1
    if code == "finishes a run":
        return len(after.gone) > len(before.gone)
    if code == "turns up in a column":
        return after.unseen[column] < before.unseen[column]
    if code == "empties a column":
        return bool(before.piles[column]) and not after.piles[column]
    assert code == "joins in suit"
    moved, onto = facts["moved"], facts["onto"]
    assert moved[1] == onto[1] and value_of(onto) == value_of(moved) + 1
    return move.startswith(moved) and before.piles[int(move[-1])][-1:] == (onto,)


def test_every_reason_is_true():
    said = set()
    for rules, deal in [(rules, deal) for rules in SPIDERS for deal in (1, 2)]:
        for table, moves in followed(rules, deal, 300)[0].items():
            reason = purpose(rules, rules.view(table), moves)
            code, facts, after = reason.code, reason.facts, rules.apply(table, moves[0])
            said.add(code)
            if code.startswith("toward: "):
                later, achieved = after, []
                for move in moves[1:]:
                    achieved.append(
                        move != STOCK and is_achieved(rules, code[8:], facts, later, move)
                    )
                    later = replayed(rules, later, [move])
                assert any(achieved)
            elif code == "fills for a row":
                assert STOCK not in rules.moves(table) and table.piles[rules.stock_pile]
                assert after.piles[:10].count(()) < table.piles[:10].count(())
            elif code == "frees":
                source = rules.put_of(table, moves[0]).source
                assert after.piles[source][-1:] == facts["freed"]
                assert after.unseen == table.unseen
            elif code == "nothing more before a row":
                assert moves == [STOCK]
            elif code == "clears":
                assert not rules.cards_left(after)
            else:
                assert is_achieved(rules, code, facts, table, moves[0])
    assert said == {*SPIDER, "frees", "clears"}


def test_a_step_is_toward_what_needs_it_and_not_toward_what_merely_follows():
    table = table_of(FOUR_SUITS, "KC 4H", "5S", "2D | 8D", "9C", *["AS"] * 4, "KD 3C", "KH")
    view = FOUR_SUITS.view(table)
    assert purpose(FOUR_SUITS, view, ["4H@0>1", "8D@2>3"]).code == "frees"
    table = table_of(FOUR_SUITS, "9C 4H", "5S", "2D | 8D", "KS", *["AS"] * 4, "KD 3C", "KH")
    reason = purpose(FOUR_SUITS, FOUR_SUITS.view(table), ["4H@0>1", "8D@2>0"])
    assert str(reason) == "It is a step toward turning up a hidden card in column 3."


def test_empty_columns_are_filled_before_a_row_even_if_a_run_must_be_split():
    table = table_of(ONE_SUIT, "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", stock="AS " * 8 + "KS KS")
    for _ in range(9):
        assert outcome_of(ONE_SUIT, table) == SPIDER["fills for a row"]
        table = replayed(ONE_SUIT, table, coach.hint(ONE_SUIT, table).plan)
    assert coach.hint(ONE_SUIT, table).move == STOCK


def test_with_too_few_cards_to_fill_the_columns_the_hint_deals():
    table = table_of(ONE_SUIT, "KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS")
    assert coach.hint(ONE_SUIT, table).move == STOCK


def test_no_way_on_is_said_only_with_a_proof_and_whenever_the_table_says_so():
    said = []
    for deal in range(1, 9):
        table = positions(FOUR_SUITS, deal, plain_game(FOUR_SUITS, deal)[0])[-1]
        if FOUR_SUITS.moves(table):
            said.append(coach.hint(FOUR_SUITS, table).reason.code == "no way on")
            if said[-1]:
                assert is_dead_end(FOUR_SUITS, table, 20_000)
            else:
                assert not FOUR_SUITS.has_stalled(table)
    assert set(said) == {True, False}


def test_once_the_coach_sees_no_way_on_it_calls_no_move_that_undoes_its_last_one_useful():
    table, codes = positions(TWO_SUITS, 16, plain_game(TWO_SUITS, 16)[0])[-1], {}
    while table not in codes:
        hint = coach.hint(TWO_SUITS, table)
        codes[table], table = hint.reason.code, TWO_SUITS.apply(table, hint.move)
    circle = list(codes.values())[list(codes).index(table) :]
    assert set(circle) == {"no way on in sight"}


def test_a_look_ahead_that_is_cut_short_proves_nothing():
    view = FOUR_SUITS.view(table_of(FOUR_SUITS, "2D | 9C 8H 7S 6D", "KH"))
    assert plan(view).moves
    assert not plan(view, lookahead=1).is_hopeless


def test_a_review_names_the_move_that_lost_and_a_better_one_that_keeps_the_win():
    moves, _ = plain_game(TWO_SUITS, 300_004)
    found = review(TWO_SUITS, 300_004, moves)
    table = positions(TWO_SUITS, 300_004, moves)[found.last_chance]
    assert found.cause == "mistake"
    lost = TWO_SUITS.apply(table, moves[found.last_chance])
    assert verdict_by_the_engine(TWO_SUITS, lost, 5000) == "unwinnable"
    instead = replayed(TWO_SUITS, table, found.mistake.better)
    win = coach.adviser(TWO_SUITS).solve(instead).moves
    assert not TWO_SUITS.cards_left(replayed(TWO_SUITS, instead, win))


def test_a_review_that_cannot_prove_a_loss_blames_nothing_but_knows_the_last_win_that_it_found():
    moves, _ = plain_game(TWO_SUITS, 300_002)
    found = review(TWO_SUITS, 300_002, moves, effort=1 / 16)
    assert (found.cause, found.verdicts[found.last_chance + 1]) == ("unknown", "unknown")
    table = positions(TWO_SUITS, 300_002, moves)[found.last_chance]
    assert not TWO_SUITS.cards_left(replayed(TWO_SUITS, table, found.win))
