"""FreeCell's hints win, never circle, and say only what is true."""

from functools import cache

import pytest

from app.engine.moves import ends, is_card
from app.solver import coach
from app.solver.freecell import coach as planner
from app.solver.freecell.position import after, pack, stage, steps
from app.solver.review import positions
from tests.solver.freecell_players import FREECELL, hasty, hints_from, needless_moves, played

CELLS = FREECELL.piles_of("cell")


@cache
def coached(deal, safe_cards_go_home):
    return list(hints_from(FREECELL.deal(deal), safe_cards_go_home=safe_cards_go_home))


def is_a_win(hints):
    table, hint = hints[-1]
    then = played(table, hint.plan)
    return not FREECELL.cards_left(then) or bool(FREECELL.finishing_moves(then))


@pytest.fixture
def with_a_fresh_search():
    clear = planner.searched.cache_clear
    clear()
    yield
    clear()


def test_following_hints_wins_in_the_same_way_whoever_sends_the_safe_cards_home(full):
    for deal in range(1, 13 if full else 5):
        by_hand, by_itself = coached(deal, False), coached(deal, True)
        assert is_a_win(by_hand)
        assert [it for it in by_hand if not FREECELL.automatic_move(it[0])] == [
            it for it in by_itself if not FREECELL.automatic_move(it[0])
        ]
        assert len(by_hand) < 110
        assert not needless_moves(deal, [hint.move for _, hint in by_hand])


def test_a_needless_move_would_be_noticed():
    moves = [hint.move for _, hint in coached(1, False)]
    index, card, under = next(
        (index, *ends(move))
        for index, (move, (then, _)) in enumerate(
            zip(moves, coached(1, False)[1:], strict=False), 1
        )
        if is_card(ends(move)[1]) and f"{ends(move)[0]}>cell" in FREECELL.moves(then)
    )
    moves[index:index] = [f"{card}>cell", f"{card}>{under}"]
    assert needless_moves(1, moves) == [f"{card}>cell"]


def test_hints_win_from_where_a_player_has_got_to_or_say_that_the_game_is_lost():
    verdicts = set()
    for deal in range(1, 7):
        table = positions(FREECELL, deal, hasty(deal))[:-1][-2 * deal]
        verdict, hints = coach.adviser(FREECELL).solve(table).verdict, list(hints_from(table))
        codes = {hint.reason.code for _, hint in hints}
        assert is_a_win(hints) == (verdict == "winnable")
        assert codes == {"advice"} if is_a_win(hints) else codes <= {"hopeless", "lost for good"}
        verdicts.add(verdict)
    assert verdicts == {"winnable", "unwinnable"}


def test_a_hint_does_not_depend_on_what_was_asked_before(with_a_fresh_search):
    for table, hint in coached(1, False)[::7]:
        planner.searched.cache_clear()
        assert coach.hint(FREECELL, table) == hint


def test_hints_win_even_if_the_search_always_begins_with_a_detour(monkeypatch):
    searched, detours = planner.searched, []

    def fickle(position):
        verdict, line = searched(position)
        for step in steps(position) if line else ():
            if stage(aside := after(position, step)) == stage(position):
                detours.append(step)
                back = next(it for it in steps(aside) if after(aside, it) == position)
                return verdict, (step, back, *line)
        return verdict, line

    monkeypatch.setattr(planner, "searched", fickle)
    assert is_a_win(list(hints_from(FREECELL.deal(2))))
    assert len(detours) > 20


def test_a_coach_that_runs_out_does_not_call_the_game_won_or_lost(monkeypatch, with_a_fresh_search):
    monkeypatch.setattr(planner, "BUDGET", 10)
    hint = coach.hint(FREECELL, FREECELL.deal(1))
    assert str(hint.reason).startswith("The coach can't find a win from here")
    assert hint.move in FREECELL.moves(FREECELL.deal(1))


def test_a_lost_game_is_played_on_until_only_moves_that_can_be_taken_back_are_left():
    endings = set()
    for deal in range(1, 21):
        table = positions(FREECELL, deal, hasty(deal))[-2]
        if coach.adviser(FREECELL).solve(table, 1000).verdict == "unwinnable":
            for one, hint in hints_from(table):
                if hint.reason.code == "lost for good":
                    stages = {stage(pack(FREECELL.apply(one, it))) for it in FREECELL.moves(one)}
                    assert stages == {stage(pack(one))}
                endings.add(hint.reason.code)
    assert endings == {"hopeless", "lost for good"}


def test_every_reason_is_true():
    told = set()
    for table, hint in (it for deal in range(1, 7) for it in coached(deal, False)):
        for phrase in (hint.reason.facts["outcome"], *hint.asides):
            assert is_true(table, hint.move, phrase), (hint.move, str(phrase))
            told.add(phrase.code)
    assert len(told) == 14


def is_true(table, move, phrase):
    (card, target), then = ends(move), FREECELL.apply(table, move)
    source = FREECELL.find(table, card)[0]
    left, aim, waits = then.piles[source], phrase.facts.get("aim"), phrase.facts.get("waits")
    takes, legal = FREECELL.piles[0].builds.takes, FREECELL.moves(then)
    home = {it for pile in FREECELL.foundations for it in table.piles[pile]}
    claims = {
        "all can go home": lambda: FREECELL.finishing_moves(table),
        "starts a foundation": lambda: move == f"A{card[1]}>home",
        "no column needs it": lambda: all(it in home or it[0] == "A" for it in takes[card]),
        "empties a cell": lambda: source in CELLS,
        "makes a place": lambda: source in CELLS and target != "home" and aim in takes[card],
        "leaves a column empty": lambda: source not in CELLS and not left and not target.isdigit(),
        "helps to empty a column": lambda: source not in CELLS and left,
        "frees": lambda: left[-1:] == phrase.facts["freed"],
        "frees for home": lambda: left[-1] == aim and f"{aim}>home" in legal,
        "frees to hold": lambda: left[-1] == aim and waits in takes[aim] and waits != card,
        "helps to free": lambda: aim in left[:-1],
        "opens the way home": lambda: f"{aim}>home" in {*legal} - {*FREECELL.moves(table)},
        "can go home later": lambda: f"{waits}>home" in legal,
        "more use in a column": lambda: FREECELL.find(then, waits)[0] in FREECELL.tableau,
    }
    return claims[phrase.code]()
