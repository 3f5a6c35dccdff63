"""A puzzle's hints, checked by playing them through the engine."""

import pytest

from app.engine.game import Game
from app.solver import puzzle_coach
from app.solver.puzzle_coach import Known
from tests.mistakes import SKILLED, slip_in


@pytest.mark.parametrize("slug", SKILLED)
def test_hints_lead_to_a_win_with_none_stored_and_after_a_move_of_the_players_own(slug):
    slip = slip_in(slug)
    rules, known = slip.game.rules, Known(losing_move=slip.game.moves[-1])
    game = Game.from_position(rules, slip.game.deal, slip.start)
    assert puzzle_coach.known_help(game.play(known.losing_move), known).verdict == "unwinnable"
    while game.legal:
        found = puzzle_coach.known_help(game, known)
        found = found or puzzle_coach.search_for_help(rules, game.state, not game.moves)
        if found.win:
            known = known._replace(win=game.moves + found.win)
        plan = found.hint.plan
        if len(game.moves) == 5:
            own = (it for it in game.legal if it not in plan)
            safe = (it for it in own if puzzle_coach.verdict(game.play(it), known) == "winnable")
            plan = [*safe][:1] or plan
        for move in plan:
            game = game.play(move)
        assert len(game.moves) < 400
    assert game.status == "won"
