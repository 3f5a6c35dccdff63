"""A mistake's round and the better one, each with the board that it leads to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.game import Game
from app.engine.moves import STOCK, Move, cards_of
from app.engine.phrases import Phrase
from app.engine.removals import Pairs
from app.engine.table import DOWN
from app.solver.adviser import Comparison
from app.solver.review import positions
from app.web.language.wording import Language
from app.web.solitaire.advice import pictured
from app.web.solitaire.marks import Marked, mark
from app.web.solitaire.table_view import TableView, table_at_rest


class Outcome(NamedTuple):
    moves: str  # in words
    table: TableView


def outcomes(lang: Language, game: Game, step: int, mistake: Comparison) -> tuple[Outcome, ...]:
    """Where the mistake led, then where the better play leads. Only pairs show on a small board."""
    if not isinstance(game.rules.removes, Pairs):
        return ()
    played, better, before = mistake.played, mistake.better, game.moves[:step]
    right = [card for move in played if move in better for card in cards_of(move)]
    return (
        Outcome(pictured(lang, _told(game, played), plain=right), _after(game, before, played)),
        Outcome(
            pictured(lang, _advised(game, better)), _after(game, before, better, mistake.meets)
        ),
    )


def rows_in_use(found: Iterable[Outcome]) -> int:
    """How many rows of the layout have a card on either board."""
    piles = ((table.rules.layout, pile) for _, table in found for pile in table.piles.values())
    return (
        max((layout.spots[pile.number][1] for layout, pile in piles if pile.cards), default=0) + 1
    )


def _after(
    game: Game, before: tuple[Move, ...], moves: tuple[Move, ...], meets: Iterable[Card] = ()
) -> TableView:
    """The cards that those moves deal stay face down: the player could not have known them."""
    rules, tables = game.rules, positions(game.rules, game.deal, before + moves)
    unseen, view = rules.unseen_cards(rules.view(tables[len(before)])), rules.view(tables[-1])
    piles = tuple(tuple(DOWN if card in unseen else card for card in it) for it in view.piles)
    marked: Marked = {}
    mark(marked, meets, "hint-meets")
    return table_at_rest(rules, view._replace(piles=piles), marked, "illustrate")


def _told(game: Game, moves: Sequence[Move]) -> Phrase:
    taken = tuple(move for move in moves if move != STOCK)
    if not taken:
        return game.rules.report(STOCK)
    return Phrase("you took and consolidated" if STOCK in moves else "did take", played=taken)


def _advised(game: Game, moves: Sequence[Move]) -> Phrase:
    take = tuple(move for move in moves if move != STOCK)
    if not take:
        return game.rules.instruction(STOCK)
    return Phrase("take and consolidate" if STOCK in moves else "do take", take=take)
