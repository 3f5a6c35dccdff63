"""FreeCell's review names the move that lost, and what it says of that move is true."""

from functools import cache

from app.engine.moves import ends
from app.solver import coach
from app.solver.freecell.position import NUMBER, is_home, pack
from app.solver.freecell.search import explore
from app.solver.review import positions, review
from tests.solver.freecell_players import FREECELL, hasty, played

DEALS = (*range(1, 11), 26)  # the last is lost by sending a card home


@cache
def mistakes():
    """Each with the tables before and after the move that lost."""
    found = []
    for deal in DEALS:
        moves = hasty(deal)
        reviewed, tables = review(FREECELL, deal, moves), positions(FREECELL, deal, moves)
        assert reviewed.cause in ("mistake", "gave up", "won")
        if reviewed.mistake:
            found.append((reviewed.mistake, *tables[reviewed.last_chance :][:2]))
    assert len(found) > 5
    return found


def test_the_move_that_is_named_lost_and_the_better_ones_keep_the_win():
    solve = coach.adviser(FREECELL).solve
    for mistake, before, then in mistakes():
        assert played(before, mistake.played) == then
        assert solve(then).verdict == "unwinnable"
        instead = played(before, mistake.better)
        assert not FREECELL.cards_left(played(instead, solve(instead).moves))
        assert str(mistake.advice).startswith(str(FREECELL.instruction(mistake.better[0])))


def test_what_is_said_of_the_move_is_true():
    told = set()
    for mistake, _, then in mistakes():
        (move,), deed, outcome = mistake.played, *mistake.fault.facts.values()
        target = ends(move)[1]
        is_last_cell = target == "cell" and all(then.piles[8:12])
        is_last_column = target.isdigit() and all(then.piles[:8])
        assert (deed.code == "filled the last cell") == is_last_cell
        assert (deed.code == "filled the last column") == is_last_column
        assert (deed.code == "sent home too soon") == (target == "home")
        if outcome.code == "could never get home":
            card = NUMBER[outcome.facts["aim"]]
            assert not any(is_home(it, card) for it, _ in explore(pack(then), 50_000))
        told |= {deed.code, outcome.code}
    assert told >= {"filled the last cell", "sent home too soon", "could never get home"}


def test_giving_up_with_a_win_in_hand_is_no_mistake():
    moves = coach.solve_deal(FREECELL, 1).moves[:20]
    found = review(FREECELL, 1, moves)
    assert found.cause == "gave up"
    assert not FREECELL.cards_left(played(FREECELL.deal(1), moves + found.win))
