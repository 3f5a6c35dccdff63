import pytest

from app.engine.cards import RANK_NAMES, plural
from app.engine.game import Game
from app.engine.moves import cards_of
from app.solver import coach, levels
from app.solver.review import positions, review
from app.solver.sliding.planner import best_plan
from tests.lines import MONTE_CARLO, THIRTEENS, WINS, eager_line

both = pytest.mark.parametrize("rules", [MONTE_CARLO, THIRTEENS], ids=lambda rules: rules.slug)


@both
@pytest.mark.parametrize("deal", [1, 2, 3])
def test_hints_carry_out_one_plan_and_their_reasons_come_true(rules, deal):
    state = rules.deal(deal)
    while rules.moves(state):
        reason = coach.hint(rules, state).reason
        before = rules.moves(state)
        plan = best_plan(rules, rules.view(state))
        planned = state.without([state.cells[c] for r in plan.removals for c in set(r[1:])])
        for _ in plan.removals:
            state = rules.apply(state, coach.hint(rules, state).move)
        assert [card[:1] for card in state.packed().cells] == [
            card[:1] for card in planned.packed().cells
        ]
        if "stock" in rules.moves(state):
            assert coach.hint(rules, state).move == "stock"
            state = rules.apply(state, "stock")
        if "together" in reason:
            met = [cards_of(move) for move in rules.moves(state) if move not in before]
            claim = reason.partition("brings")[2]
            assert any(
                all(RANK_NAMES[c[0]] in claim or plural(c[0]) in claim for c in pair)
                for pair in met
            )


def test_with_the_stock_empty_the_coach_wins_whatever_can_be_won():
    outcomes = set()
    for deal in range(1, 25):
        line = positions(MONTE_CARLO, deal, eager_line(MONTE_CARLO, deal)[0])
        for state in [state for state in line if not state.stock][:1]:
            winnable = coach.adviser(MONTE_CARLO).solve(state).verdict == "winnable"
            while MONTE_CARLO.moves(state):
                state = MONTE_CARLO.apply(state, coach.hint(MONTE_CARLO, state).move)
            assert (MONTE_CARLO.cards_left(state) == 0) == winnable
            outcomes.add(winnable)
    assert outcomes == {True, False}


def test_a_review_finds_the_losing_move_and_its_cause():
    causes, solver = set(), coach.adviser(MONTE_CARLO)
    for deal in range(1, 31):
        moves = tuple(eager_line(MONTE_CARLO, deal)[0])
        found, states = review(MONTE_CARLO, deal, moves), positions(MONTE_CARLO, deal, moves)
        causes.add(found.cause)
        last = found.last_chance
        if found.cause in ("mistake", "bad luck"):
            assert solver.solve(states[last + 1]).verdict == "unwinnable"
            assert Game.replay(MONTE_CARLO, deal, moves[:last] + found.win).status == "won"
            assert found.cause == "mistake" or states[last].stock
        if found.better:
            assert found.better.move != moves[last]
    assert causes >= {"won", "mistake", "bad luck", "unwinnable deal"}


def test_the_coach_s_own_losses_are_never_mistakes():
    games = [coach.autoplay(MONTE_CARLO, deal) for deal in range(1, 13)]
    causes = {review(MONTE_CARLO, game.deal, game.moves).cause for game in games}
    assert "mistake" not in causes
    assert causes != {"won"}


def test_giving_up_early_is_not_blamed_on_a_move():
    deal, line = WINS[0]
    assert review(MONTE_CARLO, deal, tuple(line[:3])).cause == "gave up"


def test_a_search_that_runs_out_blames_nothing(monkeypatch):
    monkeypatch.setattr("app.solver.review._POSITIONS_A_STEP", 1)
    found = review(MONTE_CARLO, 1, tuple(eager_line(MONTE_CARLO, 1)[0]))
    assert (found.cause, found.verdicts[0]) == ("unknown", "unknown")


@both
def test_grades_order_deals_by_careless_wins(rules):
    wins = []
    for level in ("easy", "medium", "hard"):
        (deal,) = levels.pick_deals(rules, level, list(range(1, 400)), 1)
        assert coach.solve_deal(rules, deal).verdict == "winnable"
        wins.append(levels.careless_wins(rules, deal))
    assert wins[0] > wins[1] > wins[2]
