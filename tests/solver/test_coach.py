import pickle
from functools import reduce

import pytest

from app.engine.cards import PACK, name
from app.engine.catalogue import GAMES
from app.engine.moves import STOCK, cards_of
from app.solver import coach
from app.solver.review import positions
from app.solver.sliding.grid import cells_of, on_offer, stock_of
from tests.lines import MONTE_CARLO, THIRTEENS, eager_line

both = pytest.mark.parametrize("rules", [MONTE_CARLO, THIRTEENS], ids=lambda rules: rules.slug)


def test_with_the_stock_empty_the_coach_wins_whatever_can_be_won():
    outcomes = set()
    for deal in range(1, 25):
        line = positions(MONTE_CARLO, deal, eager_line(MONTE_CARLO, deal)[0])
        for state in [state for state in line if not stock_of(state)][:1]:
            winnable = coach.adviser(MONTE_CARLO).solve(state).verdict == "winnable"
            while MONTE_CARLO.moves(state):
                state = MONTE_CARLO.apply(state, coach.hint(MONTE_CARLO, state).move)
            assert (MONTE_CARLO.cards_left(state) == 0) == winnable
            outcomes.add(winnable)
    assert outcomes == {True, False}


def cards_in(moves):
    return {card for move in moves for card in cards_of(move)}


def can_win(rules, state):
    return coach.adviser(rules).solve(state).verdict == "winnable"


def check_step(rules, step, hint, ready):
    take, could_go = [move for move in hint.plan if move != STOCK], cards_in(on_offer(rules, ready))
    assert list(step.facts.get("take", ())) == take
    assert set(hint.leaves) == could_go
    assert (step.code == "take only") == bool(could_go and take)
    assert (
        hint.plan.count(STOCK) == ("consolidate" in str(step).lower()) == (hint.plan[-1] == STOCK)
    )


def check_outcome(rules, outcome, hint, state, end):
    facts = outcome.facts
    assert set(hint.meets) == set(facts.get("meet", ()))
    if outcome.code == "brings together":
        move = "-".join(sorted(facts["meet"]))
        assert move in rules.moves(end) and move not in rules.moves(state)
        assert set(facts["meet"]) <= set(cells_of(state))
    elif outcome.code == "keeps in hand":
        move = "-".join(sorted(facts["leave"]))
        assert move in rules.moves(end) and move in rules.moves(state)
    elif outcome.code == "deals":
        assert len(stock_of(state)) - len(stock_of(end)) == facts["count"]
    elif outcome.code == "clears":
        assert not rules.cards_left(end)
    else:
        assert outcome.code == "wins from there" and can_win(rules, end)


def check_asides(rules, outcome, hint, ready):
    """Each card that is left has one reason, and it is true of a move that takes that card."""
    named = [card for it in (outcome, *hint.asides) for card in it.facts.get("leave", ())]
    assert sorted(named) == sorted(hint.leaves)
    for aside in hint.asides:
        for card in aside.facts["leave"]:
            moves = [move for move in on_offer(rules, ready) if card in move]
            if aside.code == "saves a move":
                assert set(moves) & set(rules.moves(rules.apply(ready, STOCK)))
            elif aside.code in ("would keep apart", "would part"):
                ends = [rules.apply(rules.apply(ready, move), STOCK) for move in moves]
                pair = "-".join(sorted(aside.facts["meet"]))
                assert pair in rules.moves(rules.apply(ready, STOCK))
                assert (pair in rules.moves(ready)) == (aside.code == "would part")
                assert not all(pair in rules.moves(end) for end in ends)
            elif aside.code == "others need them":
                ranks = [it[0] for cards in ready.piles for it in cards]
                assert ranks.count(rules.removes.partners[card[0]]) > 1 + (rules is MONTE_CARLO)


@pytest.mark.slow
@both
def test_every_claim_of_every_hint_is_true(rules):
    """Along the games of a player who ignores the coach, and so meets every kind of position."""
    told = set()
    for deal in range(1, 13):
        for state in positions(rules, deal, eager_line(rules, deal)[0])[:-1]:
            hint, end = coach.hint(rules, state), state
            for move in hint.plan:
                assert move in rules.moves(end)
                ready, end = end, rules.apply(end, move)
            assert hint.move == hint.plan[0]
            assert hint.plan[-1] == STOCK or not rules.moves(end)
            step = hint.reason.facts["step"]
            check_step(rules, step, hint, ready if hint.plan[-1] == STOCK else end)
            if outcome := hint.reason.facts.get("outcome"):
                check_outcome(rules, outcome, hint, state, end)
                check_asides(rules, outcome, hint, ready)
            else:
                assert not (hint.meets or can_win(rules, state))
            told |= {aside.code for aside in hint.asides}
            told |= {step.code, (outcome or hint.reason).code}
    assert told >= {"brings together", "keeps in hand", "clears", "hopeless", "take only"}
    assert told >= {"saves a move", "would keep apart", "would part", "others need them"}


@both
def test_asking_again_part_way_through_a_plan_gives_the_rest_of_it(rules):
    for deal in (2, 5):
        state, plan = rules.deal(deal), ()
        while rules.moves(state):
            now = coach.hint(rules, state).plan
            if plan:
                ends = (cells_of(reduce(rules.apply, line, state)) for line in (plan, now))
                assert len({tuple(card[:1] for card in cells) for cells in ends}) == 1
            state, plan = rules.apply(state, now[0]), now[1:]


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_hint_names_its_cards_and_survives_a_search_process(rules):
    hint = coach.hint(rules, rules.deal(1))
    assert pickle.loads(pickle.dumps(hint)) == hint
    assert all(str(name(card)) in str(hint.reason) for card in PACK if card in hint.move)
