import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.cards import PACK, RANKS
from app.engine.deals import shuffled
from app.engine.game import Game, Step
from app.engine.games.monte_carlo import CELLS
from app.solver.answers import OutOfBudget
from app.solver.coach import adviser, solve_deal
from app.solver.sliding.grid import GAP, cells_of, laid_out, on_offer, stock_of
from app.solver.sliding.lines import move_for
from app.solver.sliding.packed import Packing, encode, packing
from app.solver.sliding.rounds import greedy_round, needed_sets, overlapping_sets, rounds
from app.solver.sliding.search import Search
from app.solver.sliding.sets import END
from app.solver.sliding.sweep import Sweep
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
        cards = filter(None, cells_of(state) + stock_of(state))
        if plain.can_win(rules, "".join(card[0] for card in cards), dead):
            return True
        new = {rules.apply(state, move) for move in on_offer(rules, state)} - states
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
    ranks = {*ranks, *(rules.removes.partners.get(rank, rank) for rank in ranks)}
    cards = [card for card in PACK if card[0] in ranks]
    random.shuffle(cards)
    return laid_out(rules, cards)


def test_agrees_with_the_recorded_verdicts(rules, cases):
    recorded = json.loads((cases / "verdicts.json").read_text())[rules.slug]
    lost = [deal for deal in range(1, 2001) if solve_deal(rules, deal).verdict != "winnable"]
    assert lost == recorded["unwinnable"]
    for case in recorded["hardest"]:
        assert (solve_deal(rules, case["deal"]).verdict == "winnable") == case["winnable"]


def test_agrees_with_the_plain_search_on_deals(rules):
    for deal in range(10, 50):
        assert (solve_deal(rules, deal).verdict == "winnable") == plain.is_winnable(rules, deal)


def test_a_deal_is_solved_as_its_first_position_is(rules):
    for deal in [*range(1, 51), *range(32_001, 32_051)]:
        assert solve_deal(rules, deal) == adviser(rules).solve(rules.deal(deal))


@given(st.permutations([*PACK, *[GAP] * 20]), st.integers(0, CELLS))
def test_finds_the_removals_that_the_rules_do(rules, cards, size):
    cells = cards[:size]
    found = [move_for(cells, removal) for removal in packing(rules).removals(encode(cells))]
    assert sorted(found) == sorted(on_offer(rules, laid_out(rules, cells)))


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
        if removals := on_offer(rules, state):
            state = rules.apply(state, random.choice(removals))
            assert_exact(rules, state)


@given(st.randoms(use_true_random=True))
def test_the_needed_sets_reach_whatever_a_whole_round_does(rules, random):
    pack = Packing(rules)
    start = encode(filter(None, cells_of(endgame(rules, random, "A2K"))[:12]))
    reached, pending = {start}, [start]
    while pending:
        ranks = pending.pop()
        removals = pack.removals(ranks)
        sets = [*([removal] for removal in removals), *needed_sets(tuple(removals))]
        new = {greedy_round(ranks, taken) for taken in sets} - reached
        reached |= new
        pending += new
    assert reached >= set(dict(rounds(start, pack.removals(start))))


def test_two_pairs_inside_a_third_are_one_set(rules):
    nested = [(1 << a | 1 << b, a, b) for a, b in [(0, 6), (1, 2), (3, 4)]]
    assert sorted(map(len, overlapping_sets(nested))) == [2, 2, 3]


@pytest.mark.parametrize("budget", [0, 1, 3])
def test_a_tiny_budget_gives_unknown(rules, budget):
    for deal in range(1, 10):
        assert solve_deal(rules, deal).verdict == "winnable"
        assert solve_deal(rules, deal, budget).verdict == "unknown"


def test_a_win_leaves_nothing_marked_dead(rules):
    search = Search(Packing(rules), float("inf"))
    for deal in range(1, 10):
        state = rules.deal(deal)
        for before, _, _ in search.win(encode(cells_of(state) + stock_of(state))):
            assert search.win(before) is not None


def shuffled_pairs(rules, random, pairs):
    """The ranks of so many pairs and lone cards from a pack, in a random order."""
    pack = [
        rank + rules.removes.partners.get(rank, "")
        for rank in RANKS
        if rank <= rules.removes.partners.get(rank, rank)
        for _ in range(2 if rules.removes.partners.get(rank) == rank else 4)
    ]
    ranks = list("".join(random.sample(pack, pairs)))
    random.shuffle(ranks)
    return "".join(ranks)


def members(sets, number):
    found = set()
    for rank, rest in sets.tables[number].items():
        found |= {b""} if rank == END else {bytes([rank]) + tail for tail in members(sets, rest)}
    return found


def test_a_sweep_reaches_just_what_the_plain_search_does(rules):
    """Lost positions are the ones whose every successor the plain search lists."""
    random, sizes, is_locked = Random(1), [], Packing(rules).is_locked
    positions = [shuffled_pairs(rules, random, random.randint(2, 9)) for _ in range(400)]
    lost = [deal for deal in range(1, 2001) if solve_deal(rules, deal, 300).verdict == "unwinnable"]
    lost = [deal for deal in lost if not is_locked(encode(shuffled(deal)))]  # those can be huge
    positions += ["".join(card[0] for card in shuffled(deal)) for deal in lost[:40]]
    for ranks in positions:
        sweep, dead = Sweep(Packing(rules)), set()
        sweep.sets.budget = float("inf")
        won = plain.can_win(rules, ranks, dead)
        assert sweep.can_win(encode(ranks)) == won
        if not won:
            reached = sweep.reach(sweep.sets.only(encode(ranks)), 0)
            assert members(sweep.sets, reached) == set(map(encode, dead))
            sizes.append(len(dead))
    assert sum(size > 50 for size in sizes) >= 3


@pytest.mark.parametrize("greedy_until", [0, 400])
def test_a_search_stays_exact_when_it_keeps_stopping_to_sweep(rules, monkeypatch, greedy_until):
    monkeypatch.setattr("app.solver.sliding.search._GREEDY_UNTIL", greedy_until)
    monkeypatch.setattr("app.solver.sliding.search._SWEEP_AT", 1)
    random, search = Random(2), Search(Packing(rules), float("inf"))
    for _ in range(400):
        ranks = shuffled_pairs(rules, random, random.randint(2, 14))
        assert (search.win(encode(ranks)) is not None) == plain.can_win(rules, ranks, set())


@pytest.mark.parametrize("greedy_until", [0, 5])
def test_a_search_is_exact_wherever_greedy_play_ends(rules, monkeypatch, greedy_until):
    monkeypatch.setattr("app.solver.sliding.search._GREEDY_UNTIL", greedy_until)
    random = Random(3)
    for _ in range(3000):  # a few of these are won only by an overlapping set
        ranks = shuffled_pairs(rules, random, random.randint(4, 8))
        won = Search(packing(rules), float("inf")).win(encode(ranks)) is not None
        assert won == plain.can_win(rules, ranks, set())
    for deal in range(10, 30):
        assert_exact(rules, rules.deal(deal))


@pytest.mark.parametrize("greedy_until", [0, 400])
def test_running_out_leaves_nothing_marked_dead(rules, monkeypatch, greedy_until):
    monkeypatch.setattr("app.solver.sliding.search._GREEDY_UNTIL", greedy_until)
    state = rules.deal(1)
    search, ranks = Search(Packing(rules), 3), encode(cells_of(state) + stock_of(state))
    with pytest.raises(OutOfBudget):
        search.win(ranks)
    search.budget = float("inf")
    assert search.win(ranks) is not None


def test_a_large_loss_is_proved_without_meeting_every_position(rules):
    # They have 17,906 positions and 27,836.
    deal, budget = (29778, 25_000) if rules is MONTE_CARLO else (21719, 15_000)
    state, search = rules.deal(deal), Search(Packing(rules), budget)
    assert search.win(encode(cells_of(state) + stock_of(state))) is None
    assert budget - search.budget < 12_000
