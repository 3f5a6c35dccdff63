"""TriPeaks' coach: the best run that could still win, and why. No face-down card is named."""

from collections.abc import Iterator
from functools import reduce

from app.engine.games.tripeaks import COVERS, TriPeaks
from app.engine.moves import STOCK, Move
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.solver.answers import Hint
from app.solver.tripeaks.hope import could_win
from app.solver.tripeaks.position import NEIGHBOURS, NO_RANK, Position, position_of
from app.solver.tripeaks.runs import best_runs, longest_run

Places = tuple[int, ...]  # of a run. None at all means turning the stock


def advise(rules: TriPeaks, imagined: Table) -> Hint:
    """For a position that has a move."""
    position = position_of(rules, imagined)
    runs = [run.places for run in best_runs(position)]
    run = next((it for it in runs if could_win(position, it[0] if it else None)), None)
    if run is None:
        move = _first_move(imagined, max(runs, key=len))
        return Hint((move,), Phrase("hopeless", step=rules.instruction(move)))
    move = _first_move(imagined, run)
    outcome = _of_run(imagined, position, run) if run else _of_turning(rules, imagined, position)
    passed_over = [] if run else position.playable()
    return Hint(
        (move,),
        Phrase("advice", step=rules.instruction(move), outcome=outcome),
        asides=tuple(_asides(imagined, position, run)),
        passes_over=tuple(imagined.piles[place][0] for place in passed_over),
    )


def _first_move(table: Table, run: Places) -> Move:
    return f"{table.piles[run[0]][0]}>waste" if run else STOCK


def _of_turning(rules: TriPeaks, table: Table, position: Position) -> Phrase:
    if position.playable():
        return Phrase("shows a new card")
    return Phrase("nothing goes on", onto=table.piles[rules.waste_pile][-1])


def _of_run(table: Table, position: Position, run: Places) -> Phrase:
    then = position.after(run[0])
    turns_up = Phrase("turns two cards up" if then.turned_up() == 2 else "turns a card up")
    if len(run) > 1:
        cards = [table.piles[place][0] for place in run]
        in_a_row = Phrase("in a row", count=len(run), came=cards)
        if len(run) == position.shape.bit_count():
            return Phrase("advice", step=in_a_row, outcome=Phrase("clears"))
        return Phrase("advice", step=turns_up, outcome=in_a_row) if then.turned_up() else in_a_row
    if then.turned_up():
        return turns_up
    beside = [it for covers in COVERS if run[0] in covers for it in covers if it != run[0]]
    if face_up := [place for place in beside if position.ranks[place] != NO_RANK]:
        return Phrase("toward a hidden card", aim=table.piles[face_up[0]][0])
    if not then.shape:
        return Phrase("clears")
    return Phrase("leaves cards", count=then.shape.bit_count())


def _asides(table: Table, position: Position, run: Places) -> Iterator[Phrase]:
    """Why it passes over each card that would start a longer run."""
    chosen = 1 + longest_run(position.after(run[0])) if run else 0
    for place in position.playable():
        if 1 + longest_run(position.after(place)) <= chosen:
            continue
        card = table.piles[place][0]
        if not could_win(position, place):
            yield Phrase("would lose the peaks", waits=card)
        elif not run:
            yield Phrase("may link a run", waits=card)
        elif _turned_up_by(position, run) > _most_turned_up(position.after(place)):
            yield Phrase("longer but turns up less", waits=card)
        elif _unseen_neighbours(position, run[0]) < _unseen_neighbours(position, place):
            yield Phrase("longer but easier later", waits=card, aim=table.piles[run[0]][0])
        else:
            yield Phrase("longer but leaves worse", waits=card)


def _turned_up_by(position: Position, run: Places) -> int:
    return reduce(Position.after, run, position).turned_up()


def _most_turned_up(position: Position) -> int:
    further = (_most_turned_up(position.after(place)) for place in position.playable())
    return max(further, default=position.turned_up())


def _unseen_neighbours(position: Position, place: int) -> int:
    return sum(position.unseen[rank] for rank in NEIGHBOURS[position.ranks[place]])
