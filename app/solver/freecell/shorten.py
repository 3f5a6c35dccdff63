"""Taking the needless moves out of a winning line."""

from collections.abc import Iterator

from app.solver.freecell.position import (
    CELL,
    EMPTY_COLUMN,
    Position,
    Step,
    after,
    is_home,
    is_won,
    steps,
)


def shortened(position: Position, line: list[Step]) -> list[Step]:
    """The line without any step that it wins without, or that stops on the way to its place."""
    kept = []
    while line:
        wins = (_replayed(position, shorter) for shorter in _shortcuts(line))
        if win := next(filter(None, wins), None):
            line = win
        else:
            kept.append(line[0])
            position, line = after(position, line[0]), line[1:]
    return kept


def _shortcuts(line: list[Step]) -> Iterator[list[Step]]:
    """The line without its first step; and with that card's next step in place of it."""
    (card, _), *rest = line
    yield rest
    for index, step in enumerate(rest):
        if step[0] == card:
            yield [step, *rest[:index], *rest[index + 1 :]]
            return


def _replayed(position: Position, line: list[Step]) -> list[Step] | None:
    """The steps that are played, if they win. One that has nothing left to do is skipped."""
    played = []
    for step in line:
        if step in steps(position):
            played.append(step)
            position = after(position, step)
        elif not (is_home(position, step[0]) or _is_in_place(position, step)):
            return None
    return played if is_won(position) else None


def _is_in_place(position: Position, step: Step) -> bool:
    """Whether the card is already where the step would put it."""
    card, target = step
    if target == CELL:
        return card in position.cells
    if target == EMPTY_COLUMN:
        return any(card in column[:1] for column in position.columns)
    return any(bytes((target, card)) in column for column in position.columns)
