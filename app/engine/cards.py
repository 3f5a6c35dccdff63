"""Cards, written as rank and suit (`7H`, `TD`), and their names in words."""

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

_WORDS = "Ace two three four five six seven eight nine ten Jack Queen King"
RANK_NAMES = dict(zip(RANKS, _WORDS.split(), strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def name(card: Card) -> str:
    """As it stands inside a sentence: "seven of hearts"."""
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def plural(rank: str) -> str:
    return "sixes" if rank == "6" else RANK_NAMES[rank] + "s"


def printed(rank: str) -> str:
    """The rank as it is printed on a card."""
    return "10" if rank == "T" else rank
