"""The forty cards. Both packs use the same codes, and differ only in names and pictures."""

from app.engine.cards import SUITS, Card
from app.engine.phrases import Phrase

FACES = "JQK"
PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in "A234567" + FACES)


def suit_name(suit: str, pack: str) -> Phrase:
    return Phrase(f"Spanish suit {suit}" if pack == "spanish" else f"suit {suit}")


def card_name(card: Card, pack: str) -> Phrase:
    has_spanish_name = pack == "spanish" and card[0] in "A" + FACES
    rank = Phrase(f"Spanish rank {card[0]}" if has_spanish_name else f"rank {card[0]}")
    return Phrase("card", rank=rank, suit=suit_name(card[1], pack))


# For each side bet: what the offerer says of the gate, and the opposite, which the taker backs.
SIDE_BETS: dict[str, tuple[Phrase, str]] = {
    kind: (Phrase(f"side {kind}"), opposite)
    for two in (("face", "plain"), ("above", "below"), ("red", "black"))
    for kind, opposite in (two, two[::-1])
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
