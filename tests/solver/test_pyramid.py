"""Pyramid's count of partners, and the truth of what its coach says."""

from collections import Counter

import pytest

from app.engine.cards import value_of
from app.engine.games.pyramid import COVERS, PLACES
from app.engine.moves import STOCK, cards_of
from app.solver import coach
from app.solver.pyramid.partners import has_partners
from tests.solver.peaks_players import (
    PYRAMID,
    careless,
    coached,
    every_order,
    game_of,
    plainly_winnable,
    shuffled,
    wins,
)

EXPERT = coach.adviser(PYRAMID)


def position(pyramid, stock="", waste="", redeals=0):
    """The top of a pyramid in reading order, and a stock, top first, that has all been seen."""
    places = [[card] for card in pyramid.split()] + [[]] * PLACES
    table = PYRAMID.table_of([*places[:PLACES], stock.split()[::-1], waste.split()])
    return table._replace(unseen=(0,) * len(table.piles), redeals=redeals)


def is_winnable(table):
    return EXPERT.solve(table).verdict == "winnable"


def free_cards(table):
    return {table.piles[it][0] for it in range(PLACES) if PYRAMID.is_free(table, it)}


def in_pyramid(table):
    return {card for cards in table.piles[:PLACES] for card in cards}


def test_partners_are_enough_just_if_endless_passes_would_win():
    met = []
    for deal in range(1, 31):
        table = game_of(PYRAMID, careless, deal)[0][-1]
        if 0 < PYRAMID.cards_left(table) <= 8:
            met.append(has_partners(table))
            assert met[-1] == plainly_winnable(PYRAMID, table._replace(redeals=8))
    assert set(met) == {True, False}


def test_the_last_pair_must_come_before_the_passes_run_out():
    assert not is_winnable(position("6H", waste="7C 2D"))
    assert is_winnable(position("6H", waste="7C 2D", redeals=1))


def test_a_pair_outside_the_pyramid_is_taken_if_it_uncovers_a_partner():
    hint = EXPERT.hint(position("6H", stock="JS", waste="7C 2D"))
    assert (hint.move, hint.reason.facts["outcome"].code) == ("2D-JS", "out of the way")


def test_a_pair_that_another_card_needs_is_left_with_a_reason():
    # The 7 on top can't pair with the 6 that covers it, so it needs the one on the waste.
    hint = EXPERT.hint(position("7H 6S 7D", stock="7C", waste="6D"))
    assert hint.move == "6S-7D"
    assert [aside.facts["coming"] for aside in hint.asides] == [("6S-7C",), ("6D-7D",), ("6D-7C",)]
    assert str(hint.asides[1]) == (
        "Taking the six of diamonds with the seven of diamonds would leave a 6 or a 7 in the "
        "pyramid with no partner."
    )


def test_it_wins_whatever_can_be_won_once_it_has_seen_the_stock():
    for deal in range(1, 21):
        tables = game_of(PYRAMID, coached, deal)[0]
        seen = next((table for table in tables if not any(table.unseen)), tables[-1])
        assert wins(PYRAMID, coached, deal) == is_winnable(seen)


def is_true(outcome, table, move):
    after, facts = PYRAMID.apply(table, move), outcome.facts
    talon = table.piles[PYRAMID.stock_pile] + table.piles[PYRAMID.waste_pile]
    match outcome.code:
        case "clears":
            return not PYRAMID.cards_left(after)
        case "frees":
            return set(facts["freed"]) == free_cards(after) - free_cards(table)
        case "helps to free":
            covers = COVERS[PYRAMID.find(table, facts["aim"])[0]]
            return any(table.piles[it] and not after.piles[it] for it in covers)
        case "leaves alone":
            return value_of(move) == 13
        case "out of the way":
            return {*cards_of(move)} < {*talon}
        case "coming for a pair":
            adds_up = value_of(facts["aim"]) + value_of(facts["onto"]) == 13
            return adds_up and facts["aim"] in talon and is_winnable(after)
        case "look for a partner":
            wanted = {13 - value_of(card) for card in free_cards(table)} & {*map(value_of, talon)}
            return {*map(value_of, facts["any_of"])} <= wanted
    pytest.fail(f"no check for {outcome.code}")


def is_true_aside(aside, table):
    (pair,) = aside.facts["coming"]
    assert pair in PYRAMID.moves(table)
    if aside.code == "not in the pyramid":
        return not {*cards_of(pair)} & in_pyramid(table)
    if aside.code == "would run out of turns":
        return not any(is_winnable(PYRAMID.apply(it, pair)) for it in every_order(table))
    after = PYRAMID.apply(shuffled(table, 1), pair)
    is_short = {card[0] for card in in_pyramid(after)} & {*aside.facts["any_of"]}
    return is_short and not is_winnable(after._replace(redeals=20))


def test_every_reason_is_true_and_every_pair_that_is_passed_over_has_one():
    said = Counter()
    for deal in range(1, 16):
        for table in game_of(PYRAMID, coached, deal)[0][:-1]:
            hint = EXPERT.hint(table)
            if hint.reason.code == "hopeless":
                break
            outcome = hint.reason.facts["outcome"]
            assert is_true(outcome, table, hint.move)
            assert all(is_true_aside(aside, table) for aside in hint.asides)
            said.update(phrase.code for phrase in (outcome, *hint.asides))
            if hint.move == STOCK:
                pairs = PYRAMID.moves(table)[:-1]
                assert [aside.facts["coming"][0] for aside in hint.asides] == pairs
                assert {*hint.passes_over} == {card for it in pairs for card in cards_of(it)}
    assert len(said) >= 9


def test_taking_a_needed_partner_is_a_mistake_although_the_stock_is_unseen():
    table = position("7H 6S 7D", stock="2C 3C 4C 5C 8C 9C", waste="6D")
    table = table._replace(unseen=(0,) * PLACES + (5, 0))
    assert EXPERT.luck_can_save(table, "6D-7D", effort=1) is False
    blame = EXPERT.compare(table, ["6D-7D"], EXPERT.hint(table).plan, (), effort=1)
    assert blame.fault.code == "left no partner"
    assert str(blame.advice).startswith(
        "Leave the six of diamonds, and take the six of spades with the seven of"
    )


def test_advice_goes_on_past_a_king_to_the_choice_that_mattered():
    table = position("6H KS 2D", stock="3C", waste="7C JC")
    assert EXPERT.opening(table, ("KS", STOCK, STOCK)) == ("KS", STOCK)
