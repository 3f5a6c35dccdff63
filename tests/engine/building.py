"""A small Klondike, to prove that the base of the engine needs no pairs.

Its moves have a direction, cards lie face down and stay on the table when moved, the stock comes
round for ever, and the game can be lost with moves remaining.
"""

import re
from typing import NamedTuple

from app.engine.cards import PACK, RANKS
from app.engine.deals import shuffled
from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire

CARDS = [card for card in PACK if card[0] in "A234"]
COLUMNS = 4
DOWN = "??"


class Layout(NamedTuple):
    down: tuple  # for each column
    up: tuple
    stock: tuple
    waste: tuple = ()
    home: frozenset = frozenset()
    turned_over: bool = False  # so the player has seen the whole stock


def fits(card, under):
    return RANKS.index(card[0]) + 1 == RANKS.index(under[0]) and (card[1] in "DH") != (
        under[1] in "DH"
    )


class Building(Solitaire):
    slug = name = "building"

    def deal(self, number):
        pack = [card for card in shuffled(number) if card in CARDS]
        down = tuple(tuple(pack.pop() for _ in range(column)) for column in range(COLUMNS))
        return Layout(down, tuple((pack.pop(),) for _ in down), tuple(pack))

    def moves(self, state):
        stock = ["stock"] if state.stock or state.waste else []
        return self._card_moves(state, state.waste[-1:]) + stock

    def _card_moves(self, state, from_waste):
        ends = [run[-1] for run in state.up if run]
        moves = [
            f"{card}>home"
            for card in (*ends, *from_waste)
            if card[0] == "A" or RANKS[RANKS.index(card[0]) - 1] + card[1] in state.home
        ]
        for card in (*(card for run in state.up for card in run), *from_waste):
            moves += [f"{card}>{end}" for end in ends if fits(card, end)]
            moves += [f"{card}>{i}" for i, run in enumerate(state.up) if not run and card[0] == "4"]
        return moves

    def apply(self, state, move):
        if move == "stock":
            if not state.stock:
                return state._replace(stock=state.waste, waste=(), turned_over=True)
            return state._replace(stock=state.stock[1:], waste=(*state.waste, state.stock[0]))
        card, to = move.split(">")
        down, up, taken = list(state.down), list(state.up), (card,)
        for index, run in enumerate(state.up):
            if card in run:
                up[index], taken = run[: run.index(card)], run[run.index(card) :]
                if not up[index]:
                    down[index], up[index] = down[index][:-1], down[index][-1:]
        if to != "home":
            up[int(to) if to.isdigit() else [run[-1:] for run in up].index((to,))] += taken
        home = state.home | {card} if to == "home" else state.home
        waste = tuple(other for other in state.waste if other != card)
        return state._replace(down=tuple(down), up=tuple(up), waste=waste, home=home)

    def view(self, state):
        stock = state.stock if state.turned_over else (DOWN,) * len(state.stock)
        return state._replace(down=tuple((DOWN,) * len(pile) for pile in state.down), stock=stock)

    def imagine(self, view):
        known = {*view.home, *view.waste, *view.stock, *(c for run in view.up for c in run)}
        rest = (card for card in CARDS if card not in known)
        down = tuple(tuple(next(rest) for _ in pile) for pile in view.down)
        return view._replace(down=down, stock=view.stock if view.turned_over else tuple(rest))

    def read_move(self, text):
        found = re.fullmatch(r"stock|(\w\w)>(?:(\w\w)|home|\d)", text.strip().lower())
        if not found:
            raise Malformed(Phrase("not a move"))
        return re.sub(r"\b\w\w\b", lambda card: card[0].upper(), found[0])

    def cards_left(self, state):
        return len(CARDS) - len(state.home)

    def is_dead_end(self, state):
        return state.turned_over and not self._card_moves(state, state.stock + state.waste)

    def automatic_move(self, state):
        return next((move for move in self.moves(state) if move.endswith(">home")), None)
