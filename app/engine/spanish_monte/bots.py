"""How bots decide. They are given a view, so they know only what a player could."""

from random import Random
from typing import NamedTuple

from app.engine.spanish_monte import odds
from app.engine.spanish_monte.pack import SIDE_BETS, side_bets
from app.engine.spanish_monte.table import BOTS, LAYOUTS, SideBet, View


class Temperament(NamedTuple):
    name: str
    worst_return: float  # the worst expected return that it will still back
    share: float  # of its purse, on a usual bet
    whim: float  # how often it picks a layout without looking
    offers: float  # how often it offers a side bet
    highest_odds: int


_CAREFUL = Temperament("careful", -0.12, 0.10, 0.0, 0.1, 2)
_BOLD = Temperament("bold", -0.60, 0.35, 0.0, 0.3, 3)
_SHARP = Temperament("sharp", -0.04, 0.25, 0.0, 0.6, 3)
_WHIMSICAL = Temperament("whimsical", -1.0, 0.18, 0.7, 0.4, 3)
TEMPERAMENTS = {
    name: (_CAREFUL, _BOLD, _SHARP, _WHIMSICAL)[index % 4] for index, name in enumerate(BOTS)
}

_LARGEST_SIDE_STAKE = 6


def _temperament(seen: View) -> Temperament:
    """A bot that stands in for an absent person is careful with their markers."""
    assert seen.you is not None
    return TEMPERAMENTS.get(seen.table.seats[seen.you].bot, _CAREFUL)


def choose_odds(seen: View) -> str:
    """The highest odds at which both layouts still favour the bank."""
    for to in range(_temperament(seen).highest_odds, 1, -1):
        raised = seen.table._replace(odds=to)
        if all(odds.of_layout(raised, layout).expected < 0 for layout in LAYOUTS):
            return f"odds {to}"
    return "odds 1"


def choose_bet(seen: View, chance: Random) -> str | None:
    table, mood = seen.table, _temperament(seen)
    assert seen.you is not None
    returns = {layout: odds.of_layout(table, layout).expected for layout in LAYOUTS}
    layout = max(LAYOUTS, key=lambda name: (returns[name], chance.random()))
    if chance.random() < mood.whim:
        layout = chance.choice(LAYOUTS)
    purse = table.seats[seen.you].purse
    wish = purse * mood.share * (2 if returns[layout] > 0.1 else 1) * chance.uniform(0.6, 1.3)
    # No more than its own share of the bank's cover, so that people always find theirs.
    fair_share = table.seats[table.banker].bank // (len(table.punters) * table.odds)
    stake = min(max(1, round(wish)), purse, fair_share, table.cover(layout))
    return f"bet {layout} {stake}" if stake and returns[layout] >= mood.worst_return else None


def choose_offer(seen: View, chance: Random) -> str | None:
    table, mood = seen.table, _temperament(seen)
    assert seen.you is not None
    if chance.random() >= mood.offers:
        return None
    # Near fair terms, or nobody would take them.
    terms = [
        f"offer {kind} {stake} {against}"
        for kind in side_bets(table.options.pack)
        for stake, against in ((1, 1), (2, 2), (1, 2), (2, 1), (2, 3), (3, 2))
        if stake <= table.seats[seen.you].purse
        and against <= table.most_to_win(seen.you)
        and max(mood.worst_return, -0.15)
        <= odds.of_side_bet(table, kind, stake, against).expected
        <= 0.15
    ]
    return chance.choice(terms) if terms else None


def would_take(seen: View, side: SideBet) -> bool:
    assert seen.you is not None
    if side.against > min(seen.table.seats[seen.you].purse, _LARGEST_SIDE_STAKE):
        return False
    prospect = odds.of_side_bet(seen.table, SIDE_BETS[side.kind][1], side.against, side.stake)
    return prospect.expected >= max(_temperament(seen).worst_return, -0.25)
