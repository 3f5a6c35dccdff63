"""Who is winning, and how far the match has to go."""

from collections.abc import Sequence

from app.engine.spanish_monte import match
from app.engine.spanish_monte.table import COUPS_A_BANKER, Table


def scores(table: Table) -> list[int]:
    """By seat. Markers at stake still count."""
    return [seat.score + table.held(index) for index, seat in enumerate(table.seats)]


def ranks(scores: Sequence[int]) -> list[int]:
    """From 1. Equal scores share a rank."""
    return [1 + sum(other > score for other in scores) for score in scores]


def opening_score(table: Table) -> int:
    return table.options.purse * len(table.seats)


def last_coup(table: Table) -> int:
    """The number of the match's last coup, unless another bank runs dry."""
    with_this_banker = table.coups_to_come if table.seats[table.banker].bank else 0
    return table.coup + with_this_banker + COUPS_A_BANKER * len(match.bankers_to_come(table))
