"""Players of Spider that see only the view, and other means to check its solver and coach."""

from random import Random

from app.engine.cards import value_of
from app.engine.games.spider import Spider, SpiderFour, SpiderTwo
from app.engine.moves import STOCK
from app.solver.spider.planner import plan

SPIDERS = ONE_SUIT, TWO_SUITS, FOUR_SUITS = Spider(), SpiderTwo(), SpiderFour()


def plain_game(rules, deal):
    """The moves of someone who makes the move that looks best, and whether they won.

    This player shares nothing with the solver: it goes through the rules engine.
    """
    table, moves, chance = rules.deal(deal), [], Random(deal).random

    def play(move):
        nonlocal table
        table = rules.apply(table, move)
        moves.append(move)

    while True:
        while liked := [(it + chance(), p) for p in rules.puts(table) if (it := _appeal(table, p))]:
            play(rules.spell_put(table, max(liked)[1]))
        if not table.piles[rules.stock_pile]:
            return tuple(moves), not rules.cards_left(table)
        while not rules.stock.can_play(rules, table):
            to_gaps = [
                put for put in rules.puts(table) if put.depth and not table.piles[put.target]
            ]
            play(rules.spell_put(table, to_gaps[0]))
        play(STOCK)


def _appeal(table, put):
    """More for the same suit, for turning a card up, and for a high card. 0 for no gain."""
    cards, onto = table.piles[put.source], table.piles[put.target]
    card = cards[put.depth]
    under = cards[put.depth - 1] if put.depth > table.unseen[put.source] else None
    in_suit = bool(onto) and onto[-1][1] == card[1]
    if under and value_of(under) == value_of(card) + 1:
        return 10 if in_suit and under[1] != card[1] else 0
    if not onto:
        return 1 + (not under) if put.depth else 0
    return 4 + 6 * in_suit + (not under) + value_of(card) / 4


def short_sighted_game(rules, deal, lookahead=300):
    """The same for a coach that looks less far, and keeps to a plan until it shows a new card."""
    table, moves = rules.deal(deal), []
    while rules.cards_left(table) and (planned := plan(rules.view(table), lookahead).moves):
        unseen = table.unseen
        for move in [move for move in planned if move != STOCK] or [STOCK]:
            table = rules.apply(table, move)
            moves.append(move)
            if table.unseen != unseen:
                break
    return tuple(moves), not rules.cards_left(table)


def replayed(rules, table, moves):
    """The table after these moves, each of which must be legal."""
    for move in moves:
        assert move in rules.moves(table)
        table = rules.apply(table, move)
    return table


def table_of(rules, *columns, stock=""):
    """A table from words such as "4H | 9S 8S": cards before a bar are face down."""
    columns = [*columns, *[""] * (10 - len(columns))]
    piles = [column.replace("|", " ").split() for column in columns]
    down = [n for n, column in enumerate(columns) for _ in column.rpartition("|")[0].split()]
    return rules.table_of([*piles, stock.split()[::-1]], down)


def verdict_by_the_engine(rules, start, most):
    """Tries every legal move, in up to `most` positions."""
    tables, met = [start], {start}
    for table in tables:
        if not rules.cards_left(table):
            return "winnable"
        for move in rules.moves(table):
            if (after := rules.apply(table, move)) not in met:
                met.add(after)
                tables.append(after)
        if len(tables) > most:
            return "unknown"
    return "unwinnable"
