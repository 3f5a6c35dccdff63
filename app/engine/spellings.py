"""Other ways to write a move that puts a card somewhere, which only the position can settle.

`7H>9` names a cell, and `7H>8S` the top card of a waste. Where faces repeat, `7S>5` and `7S@3>8H`
do for `7S@3>5`, if they can mean nothing else.
"""

from app.engine.moves import Move, ends
from app.engine.rules import Rules
from app.engine.table import Put, Table


def moves_meant(rules: Rules, table: Table, typed: Move) -> list[Move]:
    """The legal moves that it could stand for, each as a log spells it."""
    card, target = ends(typed)
    found = []
    for put in rules.puts(table):
        face = table.piles[put.source][put.depth]
        if card in (face, rules.name_of(face, put.source)) and target in _names(rules, table, put):
            is_named_cell = rules.piles[put.target].role == "cell"
            found.append(typed if is_named_cell else rules.spell_put(table, put))
    return found


def _names(rules: Rules, table: Table, put: Put) -> list[str]:
    """What a put's target may be called. A foundation is only ever `home`."""
    if put.target in rules.foundations:
        return []
    top = table.piles[put.target][-1:]
    names = [*top, *[rules.name_of(card, put.target) for card in top]]
    has_number = rules.faces_repeat or rules.piles[put.target].word
    return [*names, str(put.target)] if has_number else names
