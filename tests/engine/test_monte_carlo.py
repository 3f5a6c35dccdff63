import pytest

from app.engine.errors import Illegal
from app.engine.game import Game
from tests.lines import MONTE_CARLO, THIRTEENS


def grid(text, stock=""):
    cells = [() if card == "--" else (card,) for card in text.split()]
    return MONTE_CARLO.table_of([*cells, *[()] * (25 - len(cells)), stock.split()[::-1]])


def test_rows_do_not_wrap_and_cards_do_not_touch_across_a_gap():
    assert MONTE_CARLO.moves(grid("2C 3C 4C 5C 7H 7S")) == []
    assert MONTE_CARLO.moves(grid("7H -- 7S")) == ["stock"]


def test_corners_touch():
    assert MONTE_CARLO.moves(grid("2C 7H 4C 5C 6C 7S 8C 7D")) == ["7H-7S", "7D-7H"]


def test_consolidating_closes_gaps_then_deals():
    after = MONTE_CARLO.apply(grid("-- 2C -- 3C", stock="4C 5C"), "stock")
    assert after == grid("2C 3C 4C 5C")


def test_a_last_row_that_alternates_is_a_dead_end():
    assert MONTE_CARLO.moves(grid("3C 4C 3D 4D")) == []


def test_thirteens_pairs_add_up_and_kings_go_alone():
    assert THIRTEENS.moves(grid("AC QD 7H 7S 6C KD")) == ["AC-QD", "6C-7S", "KD"]


@pytest.mark.parametrize(
    ("rules", "move", "reason"),
    [
        (MONTE_CARLO, "JC-JD", "Those Jacks don't touch."),
        (MONTE_CARLO, "2D-JD", "The two and the Jack are not a pair."),
        (MONTE_CARLO, "KD", "The King of diamonds needs a partner."),
        (MONTE_CARLO, "7H-7H", "The seven of hearts needs a partner."),
        (MONTE_CARLO, "7H-7S", "The seven of spades is not on the table."),
        (MONTE_CARLO, "stock", "There are no gaps to close. Remove a pair first."),
        (MONTE_CARLO, "undo", "There is nothing to undo."),
        (THIRTEENS, "7C-7H", "7 + 7 = 14; a 7 needs a 6."),
        (THIRTEENS, "4C-9H", "The four and the nine don't touch."),
    ],
)
def test_a_refusal_says_why(rules, move, reason):
    with pytest.raises(Illegal) as refusal:
        Game.replay(rules, 1).play(move)
    assert str(refusal.value) == reason


def test_kings_that_leave_at_once_come_back_with_one_undo():
    start = Game.replay(THIRTEENS, 1)
    game = start.play("2D-JD", lone_cards_at_once=True)
    assert game.log == ("2D-JD+KD+KC+KH+KS",)
    assert game.holds("2D-JD", 0)
    assert game.play("undo").state == start.state
