"""What a review claims, checked against the engine and the exact search."""

from functools import reduce

import pytest

from app.engine.game import Game
from app.engine.moves import STOCK, cards_of
from app.solver import coach
from app.solver.review import estimates, positions, review, review_at_once
from app.solver.sliding.grid import cells_of, laid_out, stock_of
from app.solver.sliding.hindsight import SHUFFLES
from tests.lines import MONTE_CARLO, THIRTEENS, WINS, eager_line

both = pytest.mark.parametrize("rules", [MONTE_CARLO, THIRTEENS], ids=lambda rules: rules.slug)


def can_win(rules, state):
    return coach.adviser(rules).solve(state).verdict == "winnable"


def cards_in(moves):
    return {card for move in moves for card in cards_of(move)}


def check_mistake(rules, state, line, mistake):
    played, better, advice, meets, _ = mistake
    assert played == line[: len(played)] and STOCK not in played[:-1] + better[:-1]
    assert played[-1] == STOCK or played == line
    theirs, ours = (reduce(rules.apply, moves, state) for moves in (played, better))
    assert can_win(rules, ours) and not can_win(rules, theirs)
    step, outcome = advice.facts["step"].facts, advice.facts["outcome"].facts
    assert set(step.get("leave", ())) == cards_in(played) - cards_in(better)
    assert set(step.get("take", ())) == set(better) - {STOCK}
    assert step.get("leave") or step.get("take")
    assert meets == outcome.get("meet", ())
    for cards in outcome.values():
        move = "-".join(sorted(cards))
        assert move in rules.moves(ours) and move not in rules.moves(theirs)
        assert (move in rules.moves(state)) != bool(meets)


def check_luck(rules, state, line, luck):
    def wins_if_next(card):
        stock = sorted(stock_of(state), key=card.__ne__)
        return can_win(rules, rules.apply(laid_out(rules, cells_of(state), stock), line[0]))

    if luck.code == "advice":
        assert STOCK in line and luck.facts["outcome"].facts["came"] == stock_of(state)[:1]
        luck = luck.facts["step"]
    if "any_of" not in luck.facts:
        assert luck.code in ("other orders", "no order") and luck.facts["tried"] == SHUFFLES
        assert 0 < luck.facts.get("winnable", 1) <= SHUFFLES
    else:
        good = set(filter(wins_if_next, stock_of(state)))
        named = {card for card in stock_of(state) if card[0] in luck.facts["any_of"]}
        if luck.code == "had to be dealt":
            assert good <= named and stock_of(state)[0] not in named
        else:
            named = set(stock_of(state)) - named
            assert set() < named == good
        assert (luck.facts["cards"], luck.facts["unseen"]) == (len(named), len(stock_of(state)))
    return luck.code


@both
def test_a_review_finds_the_losing_move_and_all_that_it_says_is_true(rules):
    said = set()
    for deal in range(6, 60):
        moves = tuple(eager_line(rules, deal)[0])
        found, states = review(rules, deal, moves), positions(rules, deal, moves)
        said.add(found.cause)
        assert review_at_once(rules, deal, moves) in (None, found)
        if found.cause not in ("mistake", "bad luck"):
            continue
        last = found.last_chance
        assert not can_win(rules, states[last + 1])
        assert Game.replay(rules, deal, moves[:last] + found.win).status == "won"
        plan = coach.hint(rules, states[last]).plan
        if found.mistake:
            assert found.mistake.better == plan
            check_mistake(rules, states[last], moves[last:], found.mistake)
            continue
        assert len(stock_of(states[last])) > 1
        keeps_the_win = can_win(rules, reduce(rules.apply, plan, states[last]))
        assert keeps_the_win == (found.excuse.code == "close call")
        if found.excuse.code == "coach agrees":
            assert moves[last] in plan and (moves[last] != STOCK or plan == (STOCK,))
        luck = review(rules, deal, moves).luck
        said.add(check_luck(rules, states[last], moves[last:], luck))
    assert said >= {"won", "mistake", "bad luck", "had to be dealt"}


def test_a_mistake_s_advice_names_a_pair_that_the_player_took_too():
    """Leaving the fours keeps the win only if the eights go."""
    mistake = review(MONTE_CARLO, 226, tuple(eager_line(MONTE_CARLO, 226)[0])).mistake
    assert mistake.advice.facts["step"].facts == {"leave": ("4H", "4S"), "take": ("8H-8S",)}


@pytest.mark.parametrize(
    ("rules", "deal", "code"),
    [
        (MONTE_CARLO, 4, "had to be dealt"),
        (THIRTEENS, 37, "had to be dealt"),
        # In these, no short list of ranks would be true.
        (MONTE_CARLO, 5, "other orders"),
        (THIRTEENS, 12, "other orders"),
    ],
)
def test_where_two_of_a_rank_differ_the_odds_count_the_ranks_named_or_name_none(rules, deal, code):
    moves = tuple(eager_line(rules, deal)[0])
    last = review(rules, deal, moves).last_chance
    state = positions(rules, deal, moves)[last]
    luck = review(rules, deal, moves).luck
    assert check_luck(rules, state, moves[last:], luck) == code


def test_bad_luck_names_no_card_that_was_never_dealt():
    moves = tuple(eager_line(MONTE_CARLO, 42)[0])
    last = review(MONTE_CARLO, 42, moves).last_chance
    whole, cut_short = (review(MONTE_CARLO, 42, line) for line in (moves, moves[: last + 1]))
    assert moves[last] != STOCK and cut_short.luck == whole.luck.facts["step"]


def test_the_estimate_covers_the_game_and_ends_where_it_did():
    for deal, end in ((1, 0), (WINS[0][0], 1)):
        moves = tuple(eager_line(MONTE_CARLO, deal)[0])
        chances = estimates(MONTE_CARLO, deal, moves)
        assert (len(chances), chances[-1]) == (len(moves) + 1, end)
        assert 0 < chances[0] < 1


@pytest.mark.slow
def test_the_coach_s_own_losses_are_never_mistakes():
    games = [coach.autoplay(MONTE_CARLO, deal) for deal in range(1, 13)]
    causes = {review(MONTE_CARLO, game.deal, game.moves).cause for game in games}
    assert "mistake" not in causes
    assert causes != {"won"}


def test_giving_up_early_is_not_blamed_on_a_move():
    deal, line = WINS[0]
    assert review(MONTE_CARLO, deal, tuple(line[:3])).cause == "gave up"


def test_a_search_that_runs_out_blames_nothing():
    found = review(MONTE_CARLO, 1, tuple(eager_line(MONTE_CARLO, 1)[0]), effort=1 / 60_000)
    assert (found.cause, found.verdicts[0]) == ("unknown", "unknown")


@pytest.mark.slow
def test_taking_every_pair_loses_about_seven_games_in_ten():
    """As the table, the lesson and the rules page say."""
    lost = sum(eager_line(MONTE_CARLO, deal)[1] == "lost" for deal in range(1, 1001))
    assert round(lost / 100) == 7
