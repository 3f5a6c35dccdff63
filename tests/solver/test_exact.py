import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.cards import PACK
from app.engine.game import Game, Step
from app.engine.grid import Grid
from app.engine.monte_carlo import CELLS
from app.solver.coach import adviser, solve_deal
from app.solver.sliding.packed import Packing, encode
from app.solver.sliding.rounds import greedy_round, overlapping_sets, rounds
from app.solver.sliding.search import Search
from tests.lines import MONTE_CARLO, THIRTEENS
from tests.solver import plain

pytestmark = pytest.mark.parametrize(
    "rules", [MONTE_CARLO, THIRTEENS], ids=lambda rules: rules.slug
)

deals = st.integers(1, 10**9)


def assert_wins(game, moves):
    for move in moves:
        game = game.play(move)
    assert game.status == "won"


def plainly_winnable(rules, state):
    """The rules play out the round under way, since the plain search knows nothing of gaps."""
    states, pending, dead = {state}, [state], set()
    while pending:
        state = pending.pop()
        cards = filter(None, state.cells + state.stock)
        if plain.can_win(rules, "".join(card[0] for card in cards), dead):
            return True
        new = {rules.apply(state, move) for move in rules.removals(state)} - states
        states |= new
        pending += new
    return False


def assert_exact(rules, state):
    solution = adviser(rules).solve(state, float("inf"))
    assert solution.verdict == ("winnable" if plainly_winnable(rules, state) else "unwinnable")
    if solution.verdict == "winnable":
        assert_wins(Game(rules, 1, (Step("", state),)), solution.moves)


def endgame(rules, random, ranks):
    """All four suits of a few ranks and their partners, shuffled: dense in pairs."""
    ranks = {*ranks, *(rules.wants.get(rank, rank) for rank in ranks)}
    cards = [card for card in PACK if card[0] in ranks]
    random.shuffle(cards)
    return Grid(tuple(cards) + ("",) * (CELLS - len(cards)), ())


def test_agrees_with_the_recorded_verdicts(rules, cases):
    recorded = json.loads((cases / "verdicts.json").read_text())[rules.slug]
    lost = [deal for deal in range(1, 2001) if solve_deal(rules, deal).verdict != "winnable"]
    assert lost == recorded["unwinnable"]
    for case in recorded["hardest"]:
        assert (solve_deal(rules, case["deal"]).verdict == "winnable") == case["winnable"]


def test_agrees_with_the_plain_search_on_deals(rules):
    for deal in range(10, 50):
        assert (solve_deal(rules, deal).verdict == "winnable") == plain.is_winnable(rules, deal)


def test_every_line_replays_to_a_win(rules):
    for deal in [*range(1, 101), *range(32_001, 32_051)]:
        solution = solve_deal(rules, deal)
        if solution.verdict == "winnable":
            assert_wins(Game.replay(rules, deal), solution.moves)


@settings(max_examples=150)
@given(deals, st.integers(12, 45), st.randoms(use_true_random=True))
def test_agrees_with_the_plain_search_in_mid_game(rules, deal, moves, random):
    state = rules.deal(deal)
    for _ in range(moves):
        if legal := rules.moves(state):
            state = rules.apply(state, random.choice(legal))
    assert_exact(rules, state)


@given(st.randoms(use_true_random=True))
def test_agrees_with_the_plain_search_on_endgames_with_gaps(rules, random):
    state = endgame(rules, random, "A2K")
    for _ in range(3):
        if removals := rules.removals(state):
            state = rules.apply(state, random.choice(removals))
            assert_exact(rules, state)


@given(st.randoms(use_true_random=True))
def test_overlapping_sets_reach_whatever_a_whole_round_does(rules, random):
    pack = Packing(rules)
    start = encode(filter(None, endgame(rules, random, "A2K").cells[:12]))
    reached, pending = {start}, [start]
    while pending:
        ranks = pending.pop()
        new = {
            greedy_round(ranks, taken) for taken in overlapping_sets(pack.removals(ranks))
        } - reached
        reached |= new
        pending += new
    assert reached >= set(dict(rounds(start, pack.removals(start))))


def test_two_pairs_inside_a_third_are_one_set(rules):
    nested = [(1 << a | 1 << b, a, b) for a, b in [(0, 6), (1, 2), (3, 4)]]
    assert sorted(map(len, overlapping_sets(nested))) == [1, 1, 1, 2, 2, 3]


@pytest.mark.parametrize("budget", [0, 1, 3])
def test_a_tiny_budget_gives_unknown(rules, budget):
    for deal in range(1, 10):
        assert solve_deal(rules, deal).verdict == "winnable"
        assert solve_deal(rules, deal, budget).verdict == "unknown"


def test_a_win_leaves_nothing_marked_dead(rules):
    search = Search(Packing(rules), float("inf"))
    for deal in range(1, 10):
        state = rules.deal(deal)
        for before, _, _ in search.win(encode(state.cells + state.stock)):
            assert search.win(before) is not None
