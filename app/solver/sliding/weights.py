"""The points that the outlook gives to what it sees.

They were fitted by self-play, on shuffles that are no numbered deals. A rank's *last pair* is its
last two cards, which have no other partner. It is *close* if they are under four places apart.
"""

from typing import NamedTuple

UNIT = 100  # points that multiply a promise, or the odds, by e
FARTHEST = 12  # partners that are more places apart count as this many


class Weights(NamedTuple):
    branches: int  # how many of a position's removals are followed, from the top
    fewest_cards: int  # a line ends with this many left face up

    # For each position on a line.
    pair_apart: tuple[int, ...]  # two partners, by the places between them in reading order, from 1
    last_pair_apart: tuple[int, ...]
    last_pair: int
    last_partner_unseen: int
    close_in_the_top_row: int  # a close last pair, unless its cards are next to each other
    card_gone: int
    luck: int  # times the chance that a card dealt next lands beside a partner

    # For the position where the lines start.
    by_unseen: tuple[int, ...]  # by half the number of unseen cards
    step_of_the_longest_line: int
    rank_taken: int  # each one that some line removes
    no_removal: int
    close_stays: tuple[int, ...]  # a close last pair that no line removes, by its row
    far_stays: int  # any other such last pair

    # The coach beats those odds, and by more after a large round. This chooses no move.
    edge_for_a_gap: int


MONTE_CARLO = Weights(
    branches=4,
    fewest_cards=9,
    pair_apart=(-58, -35, -65, -54, -40, 36, 90, 41, 15, 7, -15, -30),
    last_pair_apart=(18, -41, -95, -52, 13, 146, 123, 17, -40, -75, -75, -110),
    last_pair=-46,
    last_partner_unseen=-26,
    close_in_the_top_row=69,
    card_gone=13,
    luck=551,
    by_unseen=(-7, -13, -20, -28, -37, -48, -59, -72, -86, -101, -117, -135, -154, -174),
    step_of_the_longest_line=17,
    rank_taken=11,
    no_removal=-59,
    close_stays=(40, -6, -52, -98, -145),
    far_stays=-11,
    edge_for_a_gap=21,
)

THIRTEENS = Weights(
    branches=2,
    fewest_cards=15,
    pair_apart=(92, -10, 1, 81, 139, 127, 35, -11, -57, -60, -41, -83),
    last_pair_apart=(26, -9, -51, -33, 18, 67, 13, 32, -7, -21, -26, -43),
    last_pair=6,
    last_partner_unseen=3,
    close_in_the_top_row=-43,
    card_gone=46,
    luck=181,
    by_unseen=(20, 25, 30, 35, 40, 44, 48, 52, 56, 60, 63, 67, 70, 72),
    step_of_the_longest_line=-54,
    rank_taken=37,
    no_removal=-14,
    close_stays=(-56, -70, -83, -97, -111),
    far_stays=-21,
    edge_for_a_gap=4,
)
