"""The moves that get given cards home, with none to spare, in an order that a player can follow."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.moves import HOME, Move
from app.solver.lucie.packed import ACES, CARD, Cards, Packed, each, next_home
from app.solver.lucie.search import reach


class Errand(NamedTuple):
    """The moves that get one more card home. The last of them sends it."""

    aim: Card
    moves: list[Move]


def line(fans: Packed, home: Cards) -> list[Move]:
    return [move for errand in errands(fans, home) for move in errand.moves]


def errands(fans: Packed, home: Cards) -> Iterator[Errand]:
    """The shortest first. It must be possible to have just those cards home."""
    needs = _Needs(fans, home)
    done, at_home = set[Move](), fans.start.home
    while aims := next_home(at_home) & home:
        options = {aim: needs.moves_for(aim, done) for aim in each(aims)}
        aim = min(options, key=lambda aim: len(options[aim]))
        done.update(options[aim])
        at_home |= aim
        yield Errand(CARD[aim], options[aim])


def _fewest_movers(fans: Packed, home: Cards) -> Packed:
    """Each card in turn stays where it is, if the rest can do without it.

    The order is fixed, so every later position on the line settles on the same cards.
    """
    for card in each(fans.movers):
        fewer = fans._replace(movers=fans.movers ^ card)
        if reach(fewer, home):
            fans = fewer
    return fans


class _Needs:
    """Which moves must come before which, once it is settled which cards change fans."""

    def __init__(self, fans: Packed, home: Cards) -> None:
        fans = _fewest_movers(fans, home)
        ending = reach(fans, home)
        if ending is None:
            raise ValueError("those cards can't be got home")
        over = {below: card for card, below in fans.under.items() if below}

        def sending(card: Cards) -> Move:
            return f"{CARD[card]}>{HOME}"

        def leaving(card: Cards) -> Move:
            return f"{CARD[card]}>{CARD[card << 1]}" if card & fans.movers else sending(card)

        def uncovering(card: Cards) -> list[Move]:
            return [leaving(over[card])] if card in over else []

        self._before: dict[Move, list[Move]] = {}
        for card in each(home & ~fans.start.home):
            lower = [] if card & (ACES | fans.start.home << 1) else [sending(card >> 1)]
            own = [leaving(card)] if card & fans.movers else uncovering(card)
            self._before[sending(card)] = lower + own
        for card in each(fans.movers):
            onto = card << 1
            room = [leaving(onto)] if onto & fans.movers & ~ending.held else uncovering(onto)
            release = [sending(card >> 1)] if card & ending.held else []
            self._before[leaving(card)] = uncovering(card) + release + room

    def moves_for(self, aim: Cards, done: set[Move]) -> list[Move]:
        moves: list[Move] = []

        def add(move: Move) -> None:
            if move not in done and move not in moves:
                for earlier in self._before[move]:
                    add(earlier)
                moves.append(move)

        add(f"{CARD[aim]}>{HOME}")
        return moves
