"""The forty cards. Both packs use the same codes, and differ only in names and pictures."""

from app.engine import cards
from app.engine.cards import SUITS, Card

FACES = "JQK"
PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in "A234567" + FACES)

_SPANISH_SUITS = {"D": "coins", "H": "cups", "S": "swords", "C": "clubs"}
_SPANISH_RANKS = cards.RANK_NAMES | {"A": "one", "J": "sota", "Q": "caballo", "K": "rey"}


def suit_name(suit: str, pack: str) -> str:
    return (_SPANISH_SUITS if pack == "spanish" else cards.SUIT_NAMES)[suit]


def card_name(card: Card, pack: str) -> str:
    ranks = _SPANISH_RANKS if pack == "spanish" else cards.RANK_NAMES
    return f"{ranks[card[0]]} of {suit_name(card[1], pack)}"


# For each side bet: what the offerer says of the gate, and the opposite, which the taker backs.
SIDE_BETS = {
    "face": ("a face card", "plain"),
    "plain": ("not a face card", "face"),
    "above": ("above six", "below"),
    "below": ("below six", "above"),
    "red": ("red", "black"),
    "black": ("black", "red"),
}


def side_bets(pack: str) -> list[str]:
    return [kind for kind in SIDE_BETS if pack == "standard" or kind not in ("red", "black")]


def is_true(kind: str, gate: Card) -> bool:
    """A six is neither above nor below, so neither side wins."""
    rank, suit = gate[0], gate[1]
    return {
        "face": rank in FACES,
        "plain": rank not in FACES,
        "above": rank in "7" + FACES,
        "below": rank in "A2345",
        "red": suit in "DH",
        "black": suit in "CS",
    }[kind]
