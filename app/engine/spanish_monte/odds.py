"""Exact chances, from the cards that everyone has seen."""

from fractions import Fraction
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.spanish_monte.match import in_pack
from app.engine.spanish_monte.pack import SIDE_BETS, is_true
from app.engine.spanish_monte.table import Table


class Prospect(NamedTuple):
    winners: int  # of the unseen cards
    unseen: int
    expected: Fraction  # markers gained for each one staked

    @property
    def chance(self) -> Fraction:
        return Fraction(self.winners, self.unseen)


def unseen(table: Table) -> list[Card]:
    """The cards that the gate could be, in no telling order."""
    return [card for card in in_pack(table) if card not in table.top + table.bottom]


def of_layout(table: Table, layout: str) -> Prospect:
    cards, suits = unseen(table), table.suits(layout)
    winners = sum(card[1] in suits for card in cards)
    return Prospect(winners, len(cards), Fraction(winners * (table.odds + 1), len(cards)) - 1)


def of_side_bet(table: Table, kind: str, stake: int = 1, against: int = 1) -> Prospect:
    cards = unseen(table)
    winners = sum(is_true(kind, card) for card in cards)
    losers = sum(is_true(SIDE_BETS[kind][1], card) for card in cards)
    expected = Fraction(winners * against - losers * stake, len(cards) * stake)
    return Prospect(winners, len(cards), expected)
