"""FreeCell's search agrees with the engine, and with the known verdicts."""

import json
from random import Random

import pytest

from app.solver import coach
from app.solver.freecell.position import after, is_won, pack, spelled, stage, steps
from app.solver.freecell.search import winning_line
from app.solver.freecell.shorten import shortened
from app.solver.general.steps import commitments
from app.solver.review import positions
from tests.solver.freecell_players import FREECELL, hasty, played, thoughtful, with_safe_cards_home


def tables_in_play(deals):
    """Along games that end with full cells, and games that end with empty columns."""
    games = (positions(FREECELL, d, player(d)) for d in deals for player in (hasty, thoughtful))
    return [with_safe_cards_home(table) for game in games for table in game[::2]]


def test_the_steps_are_the_engine_s_moves():
    for table in tables_in_play(range(1, 7)):
        position = pack(table)
        by_engine = {pack(FREECELL.apply(table, move)) for move in FREECELL.moves(table)}
        assert {after(position, step) for step in steps(position)} == by_engine - {position}
        for step in steps(position):
            assert pack(played(table, spelled(table, [step]))) == after(position, step)


def test_a_step_keeps_the_stage_just_if_it_can_be_taken_back():
    kinds = set()
    for table in tables_in_play(range(1, 4)):
        position = pack(table)
        for step in steps(position):
            then, moved = after(position, step), played(table, spelled(table, [step]))
            is_kept = stage(then) == stage(position)
            assert is_kept == (position in [after(then, back) for back in steps(then)])
            assert is_kept == (commitments(FREECELL, moved) == commitments(FREECELL, table))
            kinds.add(is_kept)
    assert kinds == {True, False}


def test_deals_are_won_by_short_lines_that_the_engine_allows(full):
    deals = range(1, 201 if full else 31)
    lines = {deal: coach.solve_deal(FREECELL, deal).moves for deal in deals}
    for deal, moves in lines.items():
        assert not FREECELL.cards_left(played(FREECELL.deal(deal), moves))
    assert sum(map(len, lines.values())) / len(lines) < 95  # of which 52 send a card home


def test_the_deals_that_are_known_to_be_lost_are_proved_so(cases):
    known = json.loads((cases / "classic-verdicts.json").read_text())["freecell"]
    assert {coach.solve_deal(FREECELL, it).verdict for it in known["unwinnable"]} == {"unwinnable"}
    draw = Random(0).random
    sample = {1 + int(draw() * known["deals"]) for _ in range(20)} - set(known["unwinnable"])
    assert {coach.solve_deal(FREECELL, it).verdict for it in sample} == {"winnable"}


@pytest.mark.parametrize("deal", [1, 11_982])
def test_a_search_that_runs_out_says_unknown(deal):
    assert coach.solve_deal(FREECELL, deal, budget=100) == ("unknown", ())


def test_a_position_that_is_called_lost_has_no_win_by_the_engine_s_own_moves():
    """That search sends no card home by itself, and so checks that doing so loses nothing."""
    proved = 0
    for deal in range(1, 41):
        table = positions(FREECELL, deal, hasty(deal))[-3]
        if coach.adviser(FREECELL).solve(table, 300).verdict == "unwinnable":
            proved += 1
            tables, seen = [table], set()
            for one in tables:
                assert FREECELL.cards_left(one)
                for then in (FREECELL.apply(one, move) for move in FREECELL.moves(one)):
                    if (key := (*sorted(then.piles[:8]), *sorted(then.piles[8:12]))) not in seen:
                        seen.add(key)
                        tables.append(then)
    assert proved > 5


def test_a_card_that_is_moved_and_put_back_is_left_out_of_a_line():
    position = pack(FREECELL.deal(1))
    line, detours = shortened(position, winning_line(position, 50_000)), 0
    while not is_won(position):
        for step in steps(position):
            aside = after(position, step)
            for back in (it for it in steps(aside) if after(aside, it) == position):
                assert len(shortened(position, [step, back, *line])) <= len(line)
                detours += 1
        position, line = after(position, line[0]), line[1:]
    assert detours > 20
