"""Spider: two packs in ten columns. A run from King to Ace in one suit leaves the table."""

from app.engine.cards import RANKS
from app.engine.layout import Layout
from app.engine.piles import ANY_CARD, DOWN_IN_SUIT, Build, column, stock_pile
from app.engine.scoring import Scoring
from app.engine.solitaire import Solitaire
from app.engine.stocks import DealRow
from app.engine.table import Cards

COLUMN = column(Build(steps=(-1,)), starts=ANY_CARD, lifts=DOWN_IN_SUIT, clears=DOWN_IN_SUIT)


def two_packs(suits: str) -> Cards:
    return tuple(rank + suit for suit in suits * 2 for rank in RANKS)


class Spider(Solitaire):
    slug = "spider"
    name = "Spider"
    other_names = "Araña, Solitario Araña, Spider 1, Spider 1 Suit, Spider One Suit"
    emblem = ("4S 3S 2S*", "cascade web")

    pack = two_packs("SSSS")
    piles = (*[COLUMN] * 10, stock_pile())
    layout = Layout("0 1 2 3 4 5 6 7 8 9", height=4.6)
    dealt_down = (*range(10),) * 4 + (0, 3, 6, 9)
    dealt_up = range(10)
    stock = DealRow(needs_no_gap=True)
    scoring = Scoring(start=500, each_move=-1, whole_run=100)
    can_stall = True


class SpiderTwo(Spider):
    slug = "spider-2"
    name = "Spider 2 Suits"
    other_names = "Spider Two Suits, Spider Two Suit, Spider 2 Suit, Araña 2, Araña de 2 palos"
    variant_of = "spider"
    emblem = ("4S 3H 2H*", "cascade web")

    pack = two_packs("SSHH")


class SpiderFour(Spider):
    slug = "spider-4"
    name = "Spider 4 Suits"
    other_names = "Spider Four Suits, Spider Four Suit, Spider 4 Suit, Araña 4, Araña de 4 palos"
    variant_of = "spider"
    emblem = ("4C 3D 2H*", "cascade web")

    pack = two_packs("CSHD")
