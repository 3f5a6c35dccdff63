"""After a loss in any game: what was better, and whether the player could have known."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from random import Random

from app.engine.cards import PACK
from app.engine.moves import HOME, STOCK, Move, ends, is_card
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.stocks import Draw
from app.engine.table import Table
from app.solver.answers import Verdict
from app.solver.general.steps import awaits_a_shuffle

SHUFFLES = 40
_CLEAR_LEAD = 6  # of those shuffles
_A_CHANCE = 3  # likewise

Judge = Callable[[Table], Verdict]  # a quick search


def is_all_known(rules: Solitaire, table: Table) -> bool:
    """Whether luck has no more part in the game. Counting tells what one last unseen card is."""
    return sum(table.unseen) <= 1 and not awaits_a_shuffle(rules, table)


def foreseeable(rules: Solitaire, table: Table, plan: Sequence[Move]) -> tuple[Move, ...]:
    """A plan, up to its first move that shows a new card."""
    unseen = table.unseen
    for count, move in enumerate(plan, 1):
        table = rules.apply(table, move)
        if table.unseen != unseen:
            return tuple(plan[:count])
    return tuple(plan)


def _shuffles(rules: Solitaire, table: Table) -> Iterator[Table]:
    """Positions that look the same to the player. Where the cards really lie has no part in it."""
    draw, unseen = Random(0).random, sorted(rules.unseen_cards(rules.view(table)), key=PACK.index)
    for deal in range(1, SHUFFLES + 1):
        cards, piles = iter(sorted(unseen, key=lambda _: draw())), {}
        for number, count in enumerate(table.unseen):
            dealt = tuple(next(cards) for _ in range(count))
            is_stock = rules.piles[number].role == "stock"
            piles[number] = (dealt[::-1] if is_stock else dealt) + table.piles[number][count:]
        yield table.with_piles(piles)._replace(deal=deal)


def is_clear_error(
    rules: Solitaire, table: Table, move: Move, plan: Sequence[Move], judge: Judge
) -> bool:
    """Whether a plan keeps the win in clearly more shuffles of the unseen cards than a move."""
    if is_all_known(rules, table):
        return True
    lead = 0
    for left, shuffle in zip(reversed(range(SHUFFLES)), _shuffles(rules, table), strict=True):
        played, other = judge(rules.apply(shuffle, move)), judge(reduce(rules.apply, plan, shuffle))
        # A search that runs out never counts against the player.
        lead += (played, other) == ("unwinnable", "winnable")
        lead -= played != "unwinnable" and other != "winnable" and played != other
        if lead + left < _CLEAR_LEAD or lead - left >= _CLEAR_LEAD:
            break
    return lead >= _CLEAR_LEAD


def threw_away_a_chance(
    rules: Solitaire, table: Table, move: Move, plan: Sequence[Move], judge: Judge
) -> bool:
    """Whether a move loses in every shuffle of the unseen cards, while a plan wins in a few."""
    if any(judge(rules.apply(it, move)) != "unwinnable" for it in _shuffles(rules, table)):
        return False
    verdicts = [judge(reduce(rules.apply, plan, it)) for it in _shuffles(rules, table)]
    return verdicts.count("winnable") >= _A_CHANCE


def advice(rules: Solitaire, plan: Sequence[Move]) -> Phrase | None:
    """What it was better to do, if that was to build, to send a card home or to draw."""
    moves = [move for move in plan if move != STOCK]
    if not (step := _instead(rules, moves[0] if moves else STOCK, from_stock=plan[0] == STOCK)):
        return None
    outcome = Phrase("then it can be won")
    if len(moves) > 1 and (aim := ends(moves[-1])[0]):
        outcome = Phrase("advice", step=Phrase("better then", aim=aim), outcome=outcome)
    return Phrase("advice", step=step, outcome=outcome)


def _instead(rules: Solitaire, move: Move, *, from_stock: bool) -> Phrase | None:
    card, place = ends(move)
    if is_card(place):
        code = "better to turn and put on" if from_stock else "better to put on"
        return Phrase(code, moved=card, onto=place)
    if place == HOME:
        return Phrase("better to turn and send" if from_stock else "better to send", moved=card)
    if place.isdigit() and not rules.faces_repeat:
        return Phrase("better to turn and fill" if from_stock else "better to fill", moved=card)
    return Phrase("better to turn") if move == STOCK and isinstance(rules.stock, Draw) else None


def luck(rules: Solitaire, table: Table, move: Move, judge: Judge) -> Phrase:
    """How often the move keeps the win. It names only cards that the move itself turned up."""
    tables = (rules.apply(shuffle, move) for shuffle in _shuffles(rules, table))
    if not (wins := sum(judge(it) == "winnable" for it in tables)):
        return Phrase("no shuffle wins", tried=SHUFFLES)
    odds = Phrase("some shuffles win", tried=SHUFFLES, winnable=wins)
    after = rules.apply(table, move)
    came = [after.piles[it][-1] for it in rules.tableau if after.unseen[it] < table.unseen[it]]
    if not came:
        return odds
    step = Phrase("they turned up", came=came) if came[1:] else Phrase("it turned up", aim=came[0])
    return Phrase("advice", step=step, outcome=odds)
