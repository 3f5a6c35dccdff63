"""Whether any order of the unseen cards would win TriPeaks. The search chooses each as it likes."""

from collections.abc import Iterator

from app.solver.tripeaks.position import NEIGHBOURS, NO_RANK, Position, free_places

_BUDGET = 1000  # positions. Beyond that there is still hope


def could_win(position: Position, place: int | None) -> bool:
    """False only if a move loses in every order: playing that place, or else turning the stock."""
    # With nothing to play on, the search has to begin by turning the stock.
    start = position._replace(top=NO_RANK) if place is None else position.after(place)
    met: set[Position] = set()

    def wins(position: Position) -> bool:
        if not position.shape or len(met) >= _BUDGET:
            return True
        if position in met:
            return False
        met.add(position)
        return not _is_stranded(position) and any(map(wins, _plays(position)))

    return wins(start)


def _is_stranded(position: Position) -> bool:
    """Whether the face-up cards of some rank outnumber the cards that they could go on."""
    face_up = [position.ranks[place] for place in free_places(position.shape)]
    for rank in face_up:
        below_and_above = (
            position.unseen[it] + face_up.count(it) + (position.top == it)
            for it in NEIGHBOURS[rank]
        )
        if rank != NO_RANK and face_up.count(rank) > sum(below_and_above):
            return True
    return False


def _plays(position: Position) -> Iterator[Position]:
    """Each way to play one more card: first on the waste as it is, then after one lucky turn."""
    places = sorted(free_places(position.shape), key=lambda it: position.ranks[it] == NO_RANK)
    for place in places:
        yield from _plays_from(position, place)
    for place in places if position.stock else ():
        for rank in NEIGHBOURS[position.ranks[place]] or range(NO_RANK):
            if position.unseen[rank]:
                turned = _showing(position, rank)._replace(stock=position.stock - 1)
                yield from _plays_from(turned, place)


def _plays_from(position: Position, place: int) -> Iterator[Position]:
    if position.ranks[place] in NEIGHBOURS[position.top]:
        yield position.after(place)
    elif position.ranks[place] == NO_RANK:
        for rank in NEIGHBOURS[position.top]:
            if position.unseen[rank]:
                yield _showing(position.after(place), rank)


def _showing(position: Position, rank: int) -> Position:
    """With an unseen card of that rank on top of the waste."""
    unseen = list(position.unseen)
    unseen[rank] -= 1
    return position._replace(top=rank, unseen=tuple(unseen))
