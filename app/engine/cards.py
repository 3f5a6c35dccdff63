"""Cards, written as rank and suit (`7H`, `TD`), and their names."""

from app.engine.phrases import Phrase

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)


def name(card: Card) -> Phrase:
    """As it stands inside a sentence: "seven of hearts"."""
    return Phrase("card", rank=card[0], suit=card[1])


def printed(rank: str) -> str:
    """The rank as it is printed on a card."""
    return "10" if rank == "T" else rank
