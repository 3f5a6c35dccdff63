"""The few words under a pile: the run that is being counted, or the name of a pile.

Each follows from one number, so the page's script is sent them all, and chooses.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from app.engine.solitaire import Solitaire
from app.engine.stocks import Draw
from app.web.language.wording import Language


class Caption(NamedTuple):
    pile: int
    goes_by: Literal["run", "redeals"]
    texts: Sequence[str]  # for each value of that number


def has_open_stock(rules: Solitaire) -> bool:
    """Whether the stock's top card shows, and can be played."""
    return isinstance(rules.stock, Draw) and rules.piles[rules.stock_pile].shows > 0


def has_captions(rules: Solitaire) -> bool:
    return rules.counts_runs or has_open_stock(rules)


@lru_cache(maxsize=256)
def captions_of(lang: Language, rules: Solitaire) -> list[Caption]:
    """A stock and a waste that both show a card look alike, so they are named."""
    if not has_captions(rules):
        return []
    if rules.counts_runs:
        runs = [lang.gettext("Run of {count}", count=n) for n in range(2, len(rules.tableau) + 1)]
        return [Caption(rules.waste_pile, "run", ["", "", *runs])]
    passes = (rules.stock.redeals or 0) + 1
    counts = (
        lang.gettext("Pass {part} of {whole}", part=n, whole=passes) for n in range(passes, 0, -1)
    )
    stock = [lang.pgettext("pile", "Stock") + "\n" + count for count in counts]
    return [
        Caption(rules.stock_pile, "redeals", stock),
        Caption(rules.waste_pile, "redeals", [lang.pgettext("pile", "Waste")] * passes),
    ]


def captions_at(lang: Language, rules: Solitaire, run: int, redeals: int) -> Mapping[int, str]:
    """By pile."""
    return {
        pile: texts[run if goes_by == "run" else redeals]
        for pile, goes_by, texts in captions_of(lang, rules)
    }
