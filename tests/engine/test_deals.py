import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.cards import PACK
from app.engine.catalogue import DEFAULT_GAME
from app.engine.deals import LAST_DEAL, parse_deal, shuffled
from app.engine.errors import Malformed

PINNED = {
    1: (
        "JD2D9HJC5D7H7C5HKDKC9S5SADQCKH3H2SKS9DQDJSASAH3C4C5C"
        "TSQH4HAC4D7S3STD4STH8H2CJH7D6D8S8DQS6C3D8CTC6S9C2H6H"
    ),
    31999: (
        "JDJHADQHKH6S6DJCACTHAS8H9D2H8D6HAH7H7C5D7S6CQCJS9C3D"
        "5C4C2S8S3C7D5H8C4HTDTS3H4SKCTC4D9S2CKD9HKS5SQS2DQD3S"
    ),
    32000: (
        "7S4DJS8D6D3H3DTHJC3C2C5S9DAC9C2S4H6S8S9STS9HKDQD6H7D"
        "5HQSADQHTC4CAHJD4SJHTD3S7H8C6C2H2D5DKSQCKH5C7C8HKCAS"
    ),
    48213: (
        "JCJD2S9S3CTCKS4CQC8HAS6HJS4D2D5D3H7SKCTH6D3S4H8D8S9C"
        "5CAH2CQD9D4SAD7D6S2HTD6CTS7H9H5SQH3DACKD5H7CJH8CKHQS"
    ),
    999999999: (
        "TDKC9CKS4D4C2D9SQS5DAH5S7H5H3STC3D9D7S3H7C7D8H2H6D6S"
        "4HJHJCADJD3C5C8C9HTHKHQCKD4SQD2S6C6HASQHTS2C8S8DACJS"
    ),
    100000000000000000000: (
        "AC2H4H9HQH8HJHKHTD9CQC7H4SJSQS7C5CKS9SASJC8D5D7DKDAH"
        "3D9D4CADJD3H3S7S3C5S2CTC2D2STH6D6S6C5HKC8S6HQDTS4D8C"
    ),
}


@pytest.mark.parametrize("number", PINNED)
def test_a_number_gives_the_same_cards_for_ever(number):
    assert "".join(shuffled(number)) == PINNED[number]


def test_deals_start_as_in_pysolfc():
    assert shuffled(1)[:5] == ("JD", "2D", "9H", "JC", "5D")
    assert shuffled(32001)[:5] == ("4C", "AC", "JD", "8H", "5S")


@given(st.integers(1, LAST_DEAL))
def test_every_deal_is_a_whole_pack(number):
    assert sorted(shuffled(number)) == sorted(PACK)
    assert parse_deal(f"{number:,}") == number


@pytest.mark.parametrize(
    "text",
    [
        *("48213", "#48,213", " 48 213 ", "0048213", "48213.", "(48213).", "48213]", "48.213"),
        *("Deal #48213", "No. 48213", "48\u202f213", "\u200e48213", "٤٨٢١٣", "48'213", "48213/"),
    ],
)
def test_numbers_as_people_type_them(text):
    assert parse_deal(text) == 48213


@pytest.mark.parametrize(
    "text", ["", "0", "-5", "1.5", "1,5", "1e5", "abc", "²", "1/2", str(LAST_DEAL + 1), "9" * 5000]
)
def test_what_is_no_deal_number_is_told_the_range(text):
    with pytest.raises(Malformed, match="from 1 to 100,000,000,000,000,000,000"):
        parse_deal(text)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("7S-7H", "7H-7S"),
        (" 7h 7s ", "7H-7S"),
        ("10d-10c", "TC-TD"),
        ("kd", "KD"),
        ("Stock", "stock"),
        ("UNDO", "undo"),
    ],
)
def test_moves_as_people_type_them(text, move):
    assert DEFAULT_GAME.read_move(text) == move


@pytest.mark.parametrize("text", ["", "7H-", "1H-1S", "7H-7S-7D", "resign", "hint", "7X-7Y"])
def test_what_is_no_move(text):
    with pytest.raises(Malformed):
        DEFAULT_GAME.read_move(text)
