"""La Belle Lucie: fans of three, built down in suit, with two redeals."""

from typing import ClassVar

from app.engine.layout import Layout
from app.engine.piles import DOWN_IN_SUIT, fan, foundations
from app.engine.solitaire import Solitaire
from app.engine.stocks import Redeal


class LaBelleLucie(Solitaire):
    slug = "la-belle-lucie"
    name = "La Belle Lucie"
    other_names = "Belle Lucie, Lovely Lucy, Fair Lucy, La Bella Lucía"
    emblem = ("JD 8S 7H*", "hand fanned")

    piles = (*[fan(DOWN_IN_SUIT)] * 18, *foundations())
    layout = Layout(
        """
         . 18 19 20 21  .
         0  1  2  3  4  5
         6  7  8  9 10 11
        12 13 14 15 16 17
        """,
        height=5.85,
    )
    wide_layout = Layout(
        """
         0  1  2  3  4  5 18
         6  7  8  9 10 11 19
        12 13 14 15 16 17 20
         .  .  .  .  .  . 21
        """,
        height=4.85,
    )
    stock: ClassVar[Redeal] = Redeal(redeals=2, fan_size=3)
    dealt_up = stock.order(52)
