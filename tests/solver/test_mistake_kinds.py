"""A kind of mistake says only what the move did."""

from random import Random

import pytest

from app.engine.catalogue import GAMES
from app.engine.moves import STOCK, cards_of, ends
from app.solver.mistake_kinds import KINDS, kind_of, name_of
from tests.mistakes import SKILLED


def facts_of(rules, table, move):
    """Whether each kind's name would be true of a move that lost, from the moves' spellings."""
    (card, place), others = ends(move), [it for it in rules.moves(table) if it != move]
    put = rules.put_of(table, move) if card else None
    covers = bool(put and table.piles[put.target] and place not in ("home", "waste"))
    shares_a_card = any({*cards_of(move)} & {*cards_of(other)} for other in others)
    pressed = rules.stock.kind if move == STOCK else None
    return {
        "took-too-soon": cards_of(move) and not shares_a_card,
        "wrong-pair": shares_a_card and len(cards_of(move)) == 2,
        "played-too-soon": place == "waste" and set(others) <= {STOCK},
        "wrong-card": place == "waste" and any(ends(other)[0] for other in others),
        "wrong-place": covers and any(ends(other)[0] == card for other in others),
        "home-too-soon": place == "home",
        "waste-too-soon": put and rules.piles[put.source].role == "waste",
        "filled-cell": place == "cell",
        "filled-column": put and not table.piles[put.target] and place.isdigit(),
        "covered-card": covers,
        "consolidated-too-soon": pressed == "consolidate",
        "turned-too-soon": pressed == "draw",
        "dealt-too-soon": pressed == "row",
        "redealt-too-soon": pressed == "redeal",
    }


@pytest.mark.parametrize("slug", SKILLED)
def test_every_move_has_a_kind_that_is_true_of_it(slug):
    rules, chance = GAMES[slug], Random(1)
    for deal in range(1, 4):
        table = rules.deal(deal)
        for _ in range(40):
            for move in (moves := rules.moves(table)):
                assert facts_of(rules, table, move)[kind_of(rules, table, move)], (deal, move)
            table = rules.apply(table, chance.choice(moves)) if moves else table


def test_each_kind_has_a_name_of_its_own():
    assert len({str(name_of(kind)) for kind in KINDS}) == len(KINDS)
