"""A few fixed reactions, and no free text."""

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte.table import Reaction, Table

KINDS = ("applause", "laughter", "surprise", "tears")
# Each is an entry in the table's log, which has a limit.
_MOST_A_COUP = 6


def react(table: Table, index: int, kind: str) -> Table:
    if kind not in KINDS:
        raise ValueError(f"no such reaction: {kind}")
    # The final standings count as one more coup.
    coup, last = table.coup + (table.phase == "over"), table.seats[index].reaction
    number = last.number + 1 if last and last.coup == coup else 1
    if number > _MOST_A_COUP:
        raise Illegal(Phrase("enough reactions"))
    return table.with_seat(index, reaction=Reaction(kind, coup, number))
