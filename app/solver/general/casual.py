"""A quick player of any game, who makes the move that looks best and thinks no further.

Levels and daily deals are chosen by this player, so nothing about its play may ever change. That is
why it shares no code with the search or the coach.
"""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from app.engine.moves import STOCK, Move
from app.engine.piles import Build
from app.engine.solitaire import Solitaire
from app.engine.table import Put, Table

_LONGEST_GAME = 400
_REMOVAL, _STOCK = 8, 2  # how keen it is on these; see `_keenness` for the rest


def casual_games(rules: Solitaire, deal: int) -> Iterator[bool]:
    """Whether it wins each of an endless series of games. They are seeded by the deal.

    Each game leaves more to chance than the last, or in some solitaires all would be the same.
    """
    chance, start = Random(deal).random, rules.deal(deal)
    for game in count():
        yield _wins(rules, start, chance, whim=1 + game / 3)


def _wins(rules: Solitaire, table: Table, chance: Callable[[], float], whim: float) -> bool:
    met: set[Table] = set()
    while rules.cards_left(table) and table not in met and len(met) < _LONGEST_GAME:
        met.add(table)
        if found := choices(rules, table):
            table = rules.apply(
                table, max(sorted(found), key=lambda it: it[0] + whim * chance())[1]
            )
    return not rules.cards_left(table)


def choices(rules: Solitaire, table: Table) -> list[tuple[int, Move]]:
    """Each move that it might make, with how keen it is on that."""
    found = [(_REMOVAL, rules.spell_removal(table, piles)) for piles in rules.removals(table)]
    for put in rules.puts(table):
        if keenness := _keenness(rules, table, put):
            found.append((keenness, rules.spell_put(table, put)))
    return [*found, (_STOCK, STOCK)] if rules.stock.can_play(rules, table) else found


def _keenness(rules: Solitaire, table: Table, put: Put) -> int:
    """From 8, for a card that leaves play, down to 0, for a move that it never makes."""
    source, target = rules.piles[put.source], rules.piles[put.target]
    cards, onto = table.piles[put.source], table.piles[put.target]
    if not source.must_empty:
        return 0
    if not target.must_empty:
        return _REMOVAL
    if not put.depth:  # it empties a pile, which is no gain if it only fills another
        return 4 if onto else 0 if cards[0] in source.starts else 3
    if put.depth == table.unseen[put.source]:  # it turns a card up
        return 7 if onto else 5
    card, under = cards[put.depth], cards[put.depth - 1]
    if rules.removes:
        return 3 + (card[0] == "A") + 2 * bool(rules.removals(table.after_put(put)))
    due = rules.wanted(table, rules.foundations)
    digs = any(it in due for it in cards[table.unseen[put.source] : put.depth])
    run = source.lifts if isinstance(source.lifts, Build) else source.builds
    if run and run.is_run((under, card)):  # it breaks a run only to send a card home
        return 1 if under in due and not onto else 0
    if not onto:
        return 1 + digs if target.role == "cell" else 3
    if not run or run.is_run((onto[-1], card)):
        return 5 + digs
    return 0 if source.builds and source.builds.is_run((under, card)) else 4 + digs
