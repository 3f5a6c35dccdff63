"""Games of Klondike to search and review, and a plain search to check the exact one against."""

from collections import Counter
from functools import cache
from random import Random

from app.engine.cards import PACK, SUITS, value_of
from app.engine.game import Game
from app.engine.games.klondike import Klondike, KlondikeThree
from app.engine.moves import HOME, STOCK, ends
from app.engine.piles import reserve
from app.engine.table import Table
from app.solver.klondike.exact.verdicts import examine
from app.solver.klondike.piles import (
    WASTE,
    face_down,
    face_up,
)

DRAWS = (Klondike(), KlondikeThree())


@cache
def hasty_game(rules, deal):
    """Plays any card that gets the game on, and now and then overlooks one. Stops if it circles."""
    draw, game = Random(deal).random, Game.replay(rules, deal)
    met = Counter()
    while game.legal and met[game.state] < 3:
        met[state := game.state] += 1
        keen = [up[0] for up, down in zip(face_up(state), face_down(state), strict=True) if down]
        keen += [up[0] for up in face_up(state) if up and up[0][0] != "K"] + list(
            state.piles[WASTE][-1:]
        )
        moves = [move for move in game.legal if ends(move)[0] in keen or ends(move)[1] == HOME]
        if STOCK in game.legal and (not moves or draw() < 0.1):
            moves = [STOCK]
        moves = moves or game.legal
        game = game.play(moves[int(draw() * len(moves))])
    return game


def verdict(rules, state, budget):
    return examine(rules, state, budget).verdict


def hidden_cards(state):
    return [
        card
        for cards, count in zip(state.piles, state.unseen, strict=True)
        for card in cards[:count]
    ]


def position(down, up, home, stock=(), waste=(), unseen=0):
    """`home` counts each suit's cards, and `stock` starts with its next card."""
    spare = [()] * (7 - len(up))
    columns = [(*under, *over) for under, over in zip(down, up, strict=True)]
    homes = [PACK[suit::4][:count] for suit, count in enumerate(home)]
    piles = (*columns, *spare, tuple(waste), *homes, tuple(stock[::-1]))
    return Table(piles, (*map(len, down), *map(len, spare), *[0] * 5, unseen))


@cache
def narrowed(rules, columns):
    """The game with fewer columns. The rest of the seven take no card."""

    class Narrow(type(rules)):
        piles = (*rules.piles[:columns], *[reserve()] * (7 - columns), *rules.piles[7:])

    return Narrow()


def small_position(rules, seed, ranks=4, columns=3):
    """A game and a position with about so many ranks left. Spare columns would make that easy."""
    random, rules = Random(seed), narrowed(rules, columns)
    home = tuple(13 - ranks + random.choice((-1, 0, 0, 1, 2)) for _ in range(4))
    cards = [card for card in PACK if value_of(card) > home[SUITS.index(card[1])]]
    cards.sort(key=lambda _: random.random())
    in_stock = random.randrange(len(cards) // 2)
    stock, rest = tuple(cards[:in_stock]), cards[in_stock:]
    piles = [tuple(rest[column::columns]) for column in range(columns)]
    down, up = tuple(pile[:-1] for pile in piles), tuple(pile[-1:] for pile in piles)
    state = position(down, up, home, stock, unseen=random.choice((0, in_stock)))
    for _ in range(random.randrange(8)):
        if moves := rules.moves(state):
            state = rules.apply(state, random.choice(moves))
    return rules, state


def plain_verdict(rules, state, most):
    """Every legal move from every position, with no regard for dead ends."""
    pending, met = [state], set()
    while pending:
        state = pending.pop()
        if not rules.cards_left(state):
            return "winnable"
        key = frozenset(zip(face_down(state), face_up(state), strict=True)), state.piles[WASTE:]
        if key not in met:
            met.add(key)
            if len(met) > most:
                return "unknown"
            pending += [rules.apply(state, move) for move in reversed(rules.moves(state))]
    return "unwinnable"
