"""How untidy a column of Spider is, in points. The coach and the solver both look for fewer.

A column is a stack of *runs*, each going down in one suit. A run lies on the table, on a face-down
card, on the next higher card of another suit, or *out of order* on any other card.

The numbers were fitted to win four-suit deals. Levels and daily deals depend on `FOR_THE_SOLVER`,
so it must never change. A new weight for the coach needs a default that leaves it as it is.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    card: int  # for each card
    face_down: int  # more for each that is face down
    just_turned: int  # for a top card that the coach has yet to see
    ace_on_top: int  # nothing can go on it
    long_run: int  # taken off, in sixteenths, for the square of each run's length

    # For each run, by what it lies on.
    on_the_table: int
    on_face_down: int
    on_another_suit: int
    out_of_order: int
    above_its_base: int  # more, if out of order on a card that is no higher than itself
    king_on_the_table: int  # more: only another empty column could take it
    king_out_of_order: int  # more, on any card

    # A column's *tangle* is the work of emptying it. Each part of it costs less than the last,
    # so it pays to heap cards on a few columns and keep the others easy to empty.
    tangle_of_a_column: int
    tangle_on_face_down: int
    tangle_on_another_suit: int
    tangle_out_of_order: int
    tangle_of_a_king: int  # more, unless it lies on the table
    worst_tangle: int  # the points for an endless tangle
    half_tangle: int  # the tangle that gets half of them
    worst_burial: int  # the same again, for the tangle that lies over face-down cards

    # More for each row that is still to be dealt.
    run_a_row: int = 0
    worst_tangle_a_row: int = 0

    def with_rows(self, rows: int) -> "Weights":
        """The weights while so many rows are still to be dealt."""
        more = rows * self.run_a_row
        return self._replace(
            on_the_table=self.on_the_table + more,
            on_face_down=self.on_face_down + more,
            on_another_suit=self.on_another_suit + more,
            out_of_order=self.out_of_order + more,
            worst_tangle=self.worst_tangle + rows * self.worst_tangle_a_row,
        )


FOR_THE_COACH = Weights(
    card=10,
    face_down=109,
    just_turned=-16,
    ace_on_top=45,
    long_run=25,
    on_the_table=106,
    on_face_down=129,
    on_another_suit=89,
    out_of_order=59,
    above_its_base=28,
    king_on_the_table=56,
    king_out_of_order=-20,
    tangle_of_a_column=36,
    tangle_on_face_down=21,
    tangle_on_another_suit=18,
    tangle_out_of_order=1,
    tangle_of_a_king=21,
    worst_tangle=600,
    half_tangle=1,
    worst_burial=261,
    run_a_row=16,
    worst_tangle_a_row=56,
)

FOR_THE_SOLVER = Weights(
    card=22,
    face_down=163,
    just_turned=0,
    ace_on_top=34,
    long_run=49,
    on_the_table=159,
    on_face_down=120,
    on_another_suit=151,
    out_of_order=56,
    above_its_base=38,
    king_on_the_table=32,
    king_out_of_order=53,
    tangle_of_a_column=23,
    tangle_on_face_down=0,
    tangle_on_another_suit=20,
    tangle_out_of_order=1,
    tangle_of_a_king=15,
    worst_tangle=274,
    half_tangle=65,
    worst_burial=325,
)
