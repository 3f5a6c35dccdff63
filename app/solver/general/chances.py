"""A move's chance: how often a win is left after it, however the hidden cards might have lain.

A lower `effort` gives each search less. Two moves are compared in the same orders of the cards at
any effort, or a close case would be a mistake on a quiet server and bad luck on a busy one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import count, islice, permutations
from math import factorial, sqrt
from random import Random
from typing import NamedTuple

from app.engine.cards import PACK, Card
from app.engine.moves import Move
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.solver.answers import Verdict
from app.solver.general.steps import awaits_a_shuffle

# Orders of the hidden cards.
SHUFFLES = 40
_ALL_FOR_A_CHANCE = 120  # with no more than this, each is tried
_ALL_FOR_A_WAY_OUT = 720  # likewise
_TRIES_FOR_A_WAY_OUT = 200  # at full effort

_ENOUGH_TO_TELL = 20  # shuffles, to put a number on a chance
_ENOUGH_TO_BE_SURE = 30  # shuffles with a verdict, to say that no move was clearly better
_CLEAR_LEAD = 0.15  # of the shuffles
_A_CHANCE = 3  # wins

Judge = Callable[[Table], Verdict]  # a quick search


class Chance(NamedTuple):
    wins: int
    unsure: int  # the search ran out
    tried: int
    is_exact: bool = False  # it covers every order of the hidden cards

    @property
    def tenths(self) -> tuple[int, int]:
        """How many times in ten it wins, at the least and at the most."""
        low, high = (10 * wins / self.tried for wins in (self.wins, self.wins + self.unsure))
        return (round((low + high) / 2),) * 2 if high - low <= 1 else (round(low), round(high))

    @property
    def is_worth_telling(self) -> bool:
        return (self.is_exact or self.tried >= _ENOUGH_TO_TELL) and self.unsure <= self.tried / 2


def chance_of(verdicts: Sequence[Verdict], *, is_exact: bool = False) -> Chance:
    return Chance(verdicts.count("winnable"), verdicts.count("unknown"), len(verdicts), is_exact)


class Trial(NamedTuple):
    """The verdicts after the player's move and after another, in the same orders of the cards."""

    played: tuple[Verdict, ...]
    other: tuple[Verdict, ...]
    is_exact: bool

    @property
    def chances(self) -> tuple[Chance, Chance]:
        is_exact = self.is_exact
        return chance_of(self.played, is_exact=is_exact), chance_of(self.other, is_exact=is_exact)

    @property
    def other_is_clearly_better(self) -> bool | None:
        """None if too few orders got a verdict to tell."""
        pairs = list(zip(self.played, self.other, strict=True))
        gained = pairs.count(("unwinnable", "winnable"))
        # A search that runs out never counts against the player.
        lost = sum(a != b and a != "unwinnable" and b != "winnable" for a, b in pairs)
        lead, decided = gained - lost, sum("unknown" not in pair for pair in pairs)
        if self.is_exact and decided == len(pairs):
            return lead >= _CLEAR_LEAD * decided
        # Two standard errors, so that a few lucky shuffles don't make a mistake.
        if lead >= max(_CLEAR_LEAD * len(pairs), 2 * sqrt(gained + lost)):
            return True
        if decided >= _ENOUGH_TO_BE_SURE:
            return gained >= _A_CHANCE and set(self.played) == {"unwinnable"}
        doubt = sqrt(1 / decided - 1 / SHUFFLES) / 2 if decided else 1
        return False if lead < (_CLEAR_LEAD - doubt) * decided else None


def trial(rules: Solitaire, table: Table, move: Move, plan: Sequence[Move], judge: Judge) -> Trial:
    """Tries a move and a plan in positions that look the same to the player."""
    is_exact = _orders(rules, table) <= _ALL_FOR_A_CHANCE
    orders = _every_order(rules, table) if is_exact else shuffles(rules, table)
    tables = list(islice(orders, None if is_exact else SHUFFLES))
    played = tuple(judge(rules.apply(it, move)) for it in tables)
    return Trial(played, tuple(judge(reduce(rules.apply, plan, it)) for it in tables), is_exact)


def luck_can_save(
    rules: Solitaire, table: Table, move: Move, judge: Judge, effort: float
) -> bool | None:
    """Whether a move wins in some order of the hidden cards; or None if the search can't tell."""
    is_exact = _orders(rules, table) <= _ALL_FOR_A_WAY_OUT
    near = islice(_near(table), int(_TRIES_FOR_A_WAY_OUT * effort))
    unsure = 0
    for other in _every_order(rules, table) if is_exact else near:
        if (verdict := judge(rules.apply(other, move))) == "winnable":
            return True
        # A search that runs out costs most, so only so many are allowed.
        if (unsure := unsure + (verdict == "unknown")) > how_many(SHUFFLES, effort):
            break
    return False if is_exact and not unsure else None


def how_many(at_full_effort: int, effort: float) -> int:
    return max(1, round(at_full_effort * effort**0.25))


def shuffles(rules: Solitaire, table: Table) -> Iterator[Table]:
    """Endless positions that look the same to the player, whatever the real one is."""
    draw, hidden = Random(0).random, sorted(_hidden(table), key=PACK.index)
    for deal in count(1):
        yield _with_hidden(table, sorted(hidden, key=lambda _: draw()))._replace(deal=deal)


def _orders(rules: Solitaire, table: Table) -> float:
    return float("inf") if awaits_a_shuffle(rules, table) else factorial(sum(table.unseen))


def _every_order(rules: Solitaire, table: Table) -> Iterator[Table]:
    hidden = rules.unseen_cards(rules.view(table))
    return (_with_hidden(table, order) for order in permutations(hidden))


def _near(table: Table) -> Iterator[Table]:
    """The real position with a few hidden cards swapped. It can be won, so these are hopeful."""
    draw = Random(0).random
    for tries in count():
        cards = _hidden(table)
        for _ in range(1 + tries % 4 if cards else 0):
            one, other = int(draw() * len(cards)), int(draw() * len(cards))
            cards[one], cards[other] = cards[other], cards[one]
        yield _with_hidden(table, cards)._replace(deal=SHUFFLES + 1 + tries)


def _hidden(table: Table) -> list[Card]:
    piles = zip(table.piles, table.unseen, strict=True)
    return [card for cards, unseen in piles for card in cards[:unseen]]


def _with_hidden(table: Table, order: Iterable[Card]) -> Table:
    rest, piles = iter(order), zip(table.piles, table.unseen, strict=True)
    return table._replace(piles=tuple([(*islice(rest, n), *cards[n:]) for cards, n in piles]))
