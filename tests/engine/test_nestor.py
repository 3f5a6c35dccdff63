from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.catalogue import GAMES
from app.engine.deals import shuffled
from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.games.nestor import lay_out

NESTOR = GAMES["nestor"]


def written(table):
    return " ".join("".join(pile) for pile in table.piles)


@given(st.integers(1, 10**20))
def test_no_column_repeats_a_rank(deal):
    piles = NESTOR.deal(deal).piles
    assert [len({card[0] for card in pile}) for pile in piles] == [6] * 8 + [1] * 4


def test_a_deal_gives_the_same_cards_for_ever():
    assert written(NESTOR.deal(1)) == (
        "JDKD9D4H8H3D 2DKCQDACJH8C 9H5SJS4D7DTC JCAD3C7S6D9C 5DQC4C3S8S2H "
        "7HKH5CTD8D6H 7C3HTS4SQS9S 5H2SQHTH6CKS AS AH 2C 6S"
    )


@pytest.mark.parametrize(
    ("start", "jammed", "cards"),
    [
        (
            1,
            3074,
            "KD2C3HJC6STH 9HQH5C6D7DJD TCQS8D4S3CAD JHQD9S5SAS8C 8H7HKSJSAH5D "
            "9DKH3S2S4D7C KC3D2DQCTS6H TD4C6CAC7S8S 4H 5H 2H 9C",
        ),
        (
            32000,
            35731,
            "TD6CJC4S5D2C 9D2H4D5HKD6D ASJS2S4H7C3C 6HJH9S2DAHKH 4CTH8HAD7DKS "
            "9C7SQC3DKC5C AC5STS9H8CQS 7H6S8DJD3HQD 3S 8S QH TC",
        ),
    ],
)
def test_a_jammed_shuffle_goes_on_to_the_next(start, jammed, cards):
    assert next(deal for deal in count(start) if lay_out(shuffled(deal)) is None) == jammed
    assert written(NESTOR.deal(jammed)) == cards


def test_a_covered_card_is_refused():
    with pytest.raises(Illegal, match="The Jack of clubs is covered"):
        Game.replay(NESTOR, 1).play("JC-JD")
