"""Cards, written as rank and suit (`7H`, `TD`), and their names."""

from app.engine.phrases import Phrase

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)


def value_of(card: Card) -> int:
    """From 1 for an Ace to 13 for a King."""
    return RANKS.index(card[0]) + 1


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def name(card: Card) -> Phrase:
    """The card's name as it stands inside a sentence: "seven of hearts"."""
    return Phrase("card", rank=card[0], suit=card[1])


def printed(rank: str) -> str:
    """The rank as it is printed on a card."""
    return "10" if rank == "T" else rank
