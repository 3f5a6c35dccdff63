"""Whether a game is lost although moves remain, judged only by the cards that have been seen."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from app.engine.cards import Card
from app.engine.moves import STOCK
from app.engine.rules import Rules
from app.engine.stocks import Draw
from app.engine.table import Put, Table

# Taking cards back from the foundations can make the search huge. In doubt, the game goes on.
MOST_POSITIONS = 400
MOST_FOR_A_STALL = 1000  # which ends no game, so it may change


def is_dead_end(rules: Rules, table: Table, most: int) -> bool:
    """Whether no series of moves can turn a card up, play one from the waste or leave fewer."""
    if not rules.cards_left(table):
        return False
    if not isinstance(rules.stock, Draw):
        has_more = table.redeals or (rules.has_stock_pile and table.piles[rules.stock_pile])
        return not has_more and _no_progress_possible(rules, table, frozenset(), most)
    if table.unseen[rules.stock_pile]:
        return False
    reachable = frozenset(rules.stock.within_reach(rules, table))
    rest = table.with_piles({rules.stock_pile: (), rules.waste_pile: ()})
    return _no_progress_possible(rules, rest, reachable, most)


def only_turns_are_left(rules: Rules, table: Table) -> bool:
    """Whether a stock that has all been seen can be turned, but will bring no other move."""
    if table.unseen[rules.stock_pile]:
        return False
    met = set()
    while table not in met and rules.moves(table) == [STOCK]:
        met.add(table)
        table = rules.apply(table, STOCK)
    return rules.moves(table) in ([], [STOCK])


@lru_cache(maxsize=1024)  # each turn of the stock asks the same question again
def _no_progress_possible(
    rules: Rules, start: Table, reachable: frozenset[Card], most: int
) -> bool:
    """Searches every position that moves lead to. `reachable` are the cards the stock can bring."""
    left = rules.cards_left(start)
    tables, seen = [start], {_position_key(rules, start)}
    for table in tables:
        if reachable & rules.wanted(table).keys():
            return False
        for after in _next_tables(rules, table):
            if after.unseen != start.unseen or rules.cards_left(after) < left:
                return False
            if (key := _position_key(rules, after)) not in seen:
                seen.add(key)
                tables.append(after)
        if len(tables) > most:
            return False
    return True


def _next_tables(rules: Rules, table: Table) -> Iterator[Table]:
    """The table after each move; and after sending home a card that the move has uncovered.

    That is the one thing that a switch between twins can be needed for: see `_position_key`.
    """
    for put in rules.puts(table):
        after = rules.turned_up(rules.without_whole_runs(table.after_put(put)))
        yield after
        if put.depth and put.source in rules.tableau and rules.foundations:
            for pile in rules.wanted(after, rules.foundations).get(after.piles[put.source][-1], ()):
                yield rules.turned_up(after.after_put(Put(put.source, put.depth - 1, pile)))


def _position_key(rules: Rules, table: Table) -> Hashable:
    """What tells one position from another: the foundations, and what each card lies on.

    Where every column is one run, it leaves out whether a red 7 lies on one black 8 or its twin.
    While either 8 is free the 7 can switch; and while neither is, they block the same moves.
    """
    runs = {pile: table.piles[pile][table.unseen[pile] :] for pile in rules.takers}
    home = tuple(len(runs.pop(pile)) for pile in rules.foundations)
    piles = [(rules.piles[pile], run) for pile, run in runs.items()]
    if all(pile.lifts == "any" and pile.builds and pile.builds.is_run(run) for pile, run in piles):
        return home, frozenset(run[:1] for run in runs.values())
    kinds = ((rules.piles[pile].role, table.unseen[pile], run) for pile, run in runs.items())
    return home, tuple(sorted(kinds))
