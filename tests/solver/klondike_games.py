"""Games of Klondike to search and review, and a plain search to check the exact one against."""

from collections import Counter
from functools import cache
from random import Random

from app.engine.building.foundations import is_home
from app.engine.building.klondike import Klondike, KlondikeThree, Layout
from app.engine.building.notation import HOME, ends

from app.engine.cards import PACK
from app.engine.game import Game
from app.engine.moves import STOCK

DRAWS = (Klondike(), KlondikeThree())


@cache
def hasty_game(rules, deal):
    """Plays any card that gets the game on, and now and then overlooks one. Stops if it circles."""
    draw, game = Random(deal).random, Game.replay(rules, deal)
    met = Counter()
    while game.legal and met[game.state] < 3:
        met[state := game.state] += 1
        keen = [up[0] for up, down in zip(state.up, state.down, strict=True) if down]
        keen += [up[0] for up in state.up if up and up[0][0] != "K"] + list(state.waste[-1:])
        moves = [move for move in game.legal if ends(move)[0] in keen or ends(move)[1] == HOME]
        if STOCK in game.legal and (not moves or draw() < 0.1):
            moves = [STOCK]
        moves = moves or game.legal
        game = game.play(moves[int(draw() * len(moves))])
    return game


def small_position(rules, seed, ranks=4, columns=3):
    """Only about so many ranks are left. Spare columns would make that easy, so there are none."""
    random = Random(seed)
    home = tuple(13 - ranks + random.choice((-1, 0, 0, 1, 2)) for _ in range(4))
    cards = [card for card in PACK if not is_home(home, card)]
    cards.sort(key=lambda _: random.random())
    in_stock = random.randrange(len(cards) // 2)
    stock, rest = tuple(cards[:in_stock]), cards[in_stock:]
    piles = [tuple(rest[column::columns]) for column in range(columns)]
    down, up = tuple(pile[:-1] for pile in piles), tuple(pile[-1:] for pile in piles)
    state = Layout(down, up, home, stock, unseen=random.choice((0, in_stock)))
    for _ in range(random.randrange(8)):
        if moves := rules.moves(state):
            state = rules.apply(state, random.choice(moves))
    return state


def plain_verdict(rules, state, most):
    """Every legal move from every position, with no regard for dead ends."""
    pending, met = [state], set()
    while pending:
        state = pending.pop()
        if not rules.cards_left(state):
            return "winnable"
        key = frozenset(zip(state.down, state.up, strict=True)), state.stock, state.waste
        if key not in met:
            met.add(key)
            if len(met) > most:
                return "unknown"
            pending += [rules.apply(state, move) for move in reversed(rules.moves(state))]
    return "unwinnable"
