"""Laying the diagrams of a rules page out on a real table."""

import re

from app.engine.cards import PACK
from app.engine.catalogue import GAMES
from app.engine.table import DOWN

FREECELL, PYRAMID, TRIPEAKS = GAMES["freecell"], GAMES["pyramid"], GAMES["tripeaks"]
# Each row's places, from the top. `None` is a valley between two peaks.
ROWS = {
    PYRAMID: [range(row * (row - 1) // 2, row * (row + 1) // 2) for row in range(1, 8)],
    TRIPEAKS: [
        (0, None, None, 1, None, None, 2),
        (3, 4, None, 5, 6, None, 7, 8),
        range(9, 18),
        range(18, 28),
    ],
}


def piles_in(markup):
    """The cards of each pile in a piece of a diagram."""
    heaps = markup.split('class="heap')[1:]
    found = (re.findall(r'class="(?:back"|face rank-(\w) (\w))', heap) for heap in heaps)
    return [tuple(rank + suit or DOWN for rank, suit in cards) for cards in found]


def play(rules, table, *moves):
    for move in moves:
        assert move in rules.moves(table), move
        table = rules.apply(table, move)
    return table


def can_win(rules, table):
    afters = (rules.apply(table, move) for move in rules.moves(table))
    return not rules.cards_left(table) or any(can_win(rules, after) for after in afters)


def shown(rules, table, piles):
    return list(rules.view(table).piles[:piles])


def freecell(columns, cells=(), homes=()):
    """A table with these piles. Any other columns hold a card each, so that none is empty."""
    used = {card for pile in (*columns, *cells, *homes) for card in pile}
    spare = ((card,) for card in reversed(PACK) if card not in used)
    columns = [*columns, *(next(spare) for _ in range(8 - len(columns)))]
    return FREECELL.table_of([*columns, *[*cells, *[()] * 4][:4], *[*homes, *[()] * 4][:4]])


def freecell_from(figure, top_row):
    top, columns = map(piles_in, figure.split('class="pile-row"')[1:])
    return freecell(columns, **{top_row: top[:4]})


def before_and_after(figure):
    return map(piles_in, figure.split('class="becomes"'))


def spider(rules, columns, hidden=(), stock=()):
    """A table with these columns, and Kings in the others. `hidden` are the face-down cards."""
    cards = iter([*hidden, *["KS"] * 10])
    piles = [[next(cards) if card == DOWN else card for card in pile] for pile in columns]
    down = [number for number, pile in enumerate(columns) for card in pile if card == DOWN]
    return rules.table_of([*piles, *[("KS",)] * (10 - len(piles)), stock[::-1]], down)


def peaks(rules, figure, hidden="KC"):
    """A table with the diagram in its bottom left corner. `hidden` is every face-down card."""
    picture, beside = figure.partition('class="named-piles"')[::2]
    rows = [piles_in(row) for row in picture.split("<div>")[1:]]
    piles = [()] * len(rules.piles)
    for places, row in zip(ROWS[rules][-len(rows) :], rows, strict=True):
        for place, pile in zip(places, row, strict=False):
            if pile:
                piles[place] = pile
    named = (rules.waste_pile, rules.stock_pile)
    for place, pile in zip(named, piles_in(beside), strict=False):
        piles[place] = pile
    down = [place for place, pile in enumerate(piles) if pile == (DOWN,)]
    return rules.table_of([(hidden,) if pile == (DOWN,) else pile for pile in piles], down)
