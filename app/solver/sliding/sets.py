"""Sets of positions, stored so that those with the same ending share it.

A set is a number. It stands for a table from each rank that can come first to the set of what can
follow that rank. Equal tables get the same number, so ten ways to play the top of the grid and
ten to play the bottom take about twenty tables, and not a hundred positions.
"""

from app.solver.answers import OutOfBudget

EMPTY = 0
END = 0  # in a table, the rank that follows a position's last card

# Ranks at given places are one number, with this many bits for each place.
PLACE = 16
_IN_SIGHT = (1 << 6 * PLACE) - 1  # a card touches none that is more than six places on


class Sets:
    def __init__(self) -> None:
        self.budget = 0.0  # tables that may still be made
        self.tables: list[dict[int, int]] = [{}]
        self.ahead = [0]  # of each set, the ranks that occur at each of its first places
        self._numbers: dict[object, int] = {(): EMPTY}
        self._unions: dict[int, int] = {}

    def of(self, table: dict[int, int]) -> int:
        key = tuple(sorted(table.items())) if len(table) > 1 else tuple(table.items())
        if (number := self._numbers.get(key)) is None:
            if self.budget < 1:
                raise OutOfBudget
            self.budget -= 1
            ahead, first, later = self.ahead, 0, 0
            for rank, rest in key:
                first |= 1 << rank
                later |= ahead[rest]
            number = self._numbers[key] = len(ahead)
            ahead.append(first | later << PLACE & _IN_SIGHT)
            self.tables.append(table)
        return number

    def only(self, ranks: bytes) -> int:
        number = self.of({END: EMPTY})
        for rank in reversed(ranks):
            number = self.of({rank: number})
        return number

    def union(self, one: int, other: int) -> int:
        if one == other or not one or not other:
            return one or other
        key = one << 30 | other if one < other else other << 30 | one
        if (number := self._unions.get(key)) is None:
            table = self.tables[one].copy()
            for rank, rest in self.tables[other].items():
                if (own := table.setdefault(rank, rest)) != rest:
                    table[rank] = self.union(own, rest)
            number = self._unions[key] = self.of(table)
        return number
