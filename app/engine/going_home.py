"""Sending cards to the foundations for the player: the safe ones, and all at a game's end."""

from app.engine.cards import PACK, RANKS, Card, value_of
from app.engine.moves import STOCK, Move
from app.engine.rules import Rules
from app.engine.stocks import Draw
from app.engine.table import Cards, Put, Table


def home_first(rules: Rules) -> dict[Card, Cards]:
    """For each card, those that must be home before it is sure not to be needed on the table.

    It is needed while a card that goes on it is not home. If foundations give cards back, that
    card could come down again to hold a third, unless the third can go straight home. An Ace never
    needs holding, unless cards are dealt on top of it and move with it.
    """
    builds = [pile.builds for pile in rules.piles if pile.builds and pile.spreads]
    give_back = any(rules.piles[pile].lifts != "none" for pile in rules.foundations)
    carry_loads = any(
        pile.lifts == "any" and (rules.dealt_up.count(number) > 1 or rules.stock.kind == "row")
        for number, pile in enumerate(rules.piles)
    )

    def held_by(card: Card) -> list[Card]:
        return [it for build in builds for it in build.takes[card] if carry_loads or it[0] != "A"]

    def needed(card: Card) -> Cards:
        thirds = [third for second in held_by(card) for third in held_by(second) if give_back]
        cards = {*held_by(card), *(RANKS[value_of(third) - 2] + third[1] for third in thirds)}
        if carry_loads and give_back:  # any lower card may need a place for its load
            cards = {*held_by(card), *(it for it in PACK if value_of(it) < value_of(card))}
        return tuple(
            sorted(it for it in cards if it[1] != card[1] or value_of(it) > value_of(card))
        )

    return {card: needed(card) for card in PACK}


def ways_home(rules: Rules, table: Table) -> list[Put]:
    wanted = rules.wanted(table, rules.foundations)
    return [
        Put(pile, len(cards) - 1, wanted[cards[-1]][0])
        for pile, cards in enumerate(table.piles)
        if cards and cards[-1] in wanted and rules.is_free(table, pile)
    ]


def safe_move(rules: Rules, table: Table, safe_after: dict[Card, Cards]) -> Move | None:
    """A move that sends a card home and can't cost the win."""
    home = {card for pile in rules.foundations for card in table.piles[pile]}
    # Taking a card from the waste changes which cards later draws of three will show.
    draws_several = isinstance(rules.stock, Draw) and rules.stock.cards > 1
    for put in ways_home(rules, table):
        is_safe = home.issuperset(safe_after[table.piles[put.source][-1]])
        if is_safe and not (draws_several and put.source == rules.waste_pile):
            return rules.spell_put(table, put)
    return None


def finishing_moves(rules: Rules, table: Table) -> list[Move]:
    """Moves that win by only sending cards home and turning the stock, if the player can see so.

    Turning one card at a time, without limit, reaches every card of the stock. So there the answer
    tells nothing of their order, and they need not have been seen.
    """
    stock = rules.stock
    endless = stock if isinstance(stock, Draw) and stock.redeals is None else None
    may_be_unseen = table.unseen[rules.stock_pile] if endless and endless.cards == 1 else 0
    if not rules.foundations or sum(table.unseen) > may_be_unseen:
        return []
    moves = []
    while rules.cards_left(table):
        reachable = endless.within_reach(rules, table) if endless else set()
        if ready := ways_home(rules, table):
            lowest = min(ready, key=lambda put: len(table.piles[put.target]))
            moves.append(rules.spell_put(table, lowest))
        elif reachable & rules.wanted(table, rules.foundations).keys():
            moves.append(STOCK)
        else:
            return []
        table = rules.apply(table, moves[-1])
    return moves
