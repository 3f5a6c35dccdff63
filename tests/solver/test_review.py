"""What a review claims, checked against the engine and the exact search."""

from collections import Counter
from itertools import islice

import pytest

from app.engine.catalogue import GAMES
from app.engine.moves import STOCK
from app.solver import coach
from app.solver.close_calls import obvious_moves
from app.solver.general.chances import Trial
from app.solver.review import estimates, positions, review, review_at_once
from tests.lines import MONTE_CARLO, THIRTEENS, WINS, eager_line
from tests.solver.ordinary_games import REVIEWED, ordinary_games
from tests.solver.review_claims import check

# How many losses of each game are checked, and some of what their reviews must say between them.
SAMPLES = {
    "monte-carlo": (14, {"mistake", "bad luck", "had to be dealt", "no luck could save"}),
    "thirteens": (14, {"mistake", "bad luck", "nothing was hidden"}),
    "nestor": (6, {"mistake", "unwinnable deal"}),
    "klondike": (8, {"bad luck", "gave up", "a chance"}),
    "klondike-3": (4, {"a chance"}),
    "freecell": (4, {"mistake", "could never get home"}),
    "spider": (1, {"then it can be won"}),
    "spider-2": (1, {"unknown", "then it can be won"}),
    "spider-4": (1, {"unknown", "then it can be won"}),
    "pyramid": (4, {"left no partner"}),
    "tripeaks": (12, {"mistake", "bad luck", "needed as a link", "missed a hidden card"}),
    "la-belle-lucie": (5, {"bad luck", "left cards behind", "held a card"}),
}


def losses(rules, count):
    return islice(ordinary_games(rules, won=False), count)


def checked(rules, deal, moves, effort=1):
    found = review(rules, deal, tuple(moves), effort)
    return found, check(rules, deal, tuple(moves), found, shuffles=10)


@pytest.mark.parametrize("rules", REVIEWED, ids=lambda rules: rules.slug)
def test_all_that_a_review_says_of_a_loss_is_true(rules):
    (count, expected), said = SAMPLES[rules.slug], Counter()
    for deal, moves in losses(rules, count):
        found, claims = checked(rules, deal, moves, 1 / 16 if "spider" in rules.slug else 1)
        assert found.instead or found.cause == "unwinnable deal"
        if at_once := review_at_once(rules, deal, moves):
            assert (at_once.cause, at_once.last_chance) == (found.cause, found.last_chance)
        said += claims
    assert set(said) >= expected


def test_the_checks_catch_a_false_claim():
    moves = tuple(eager_line(MONTE_CARLO, 42)[0])
    found = review(MONTE_CARLO, 42, moves)
    yours, other = found.chances
    own = found.instead._replace(better=found.instead.played)
    for false in (
        found._replace(instead=own),
        found._replace(cause="mistake"),
        found._replace(chances=(yours._replace(wins=0, is_exact=True), other)),
    ):
        with pytest.raises(AssertionError):
            check(MONTE_CARLO, 42, moves, false)


@pytest.mark.parametrize("slug", ["monte-carlo", "klondike-3", "tripeaks"])
def test_less_effort_searches_less_and_is_still_true(slug, monkeypatch):
    rules, budgets = GAMES[slug], Counter()
    examine = type(coach.adviser(rules)).examine

    def counted(expert, table, budget):
        budgets[effort] += budget
        return examine(expert, table, budget)

    games, reviews = list(losses(rules, 4)), {}
    with monkeypatch.context() as patch:
        patch.setattr(type(coach.adviser(rules)), "examine", counted)
        for effort in (1, 1 / 16):
            reviews[effort] = [review(rules, *game, effort) for game in games]
    assert 0 < budgets[1 / 16] < budgets[1] / 4
    for game, found in zip(games, reviews[1 / 16], strict=True):
        check(rules, *game, found, shuffles=10)


def test_a_move_that_no_order_of_the_stock_could_save_is_not_bad_luck():
    moves = (
        "6H-7D KC stock AC-QS 3C-TS stock 4C-9D 6S-7H 6D-7C stock KS 4D-9C stock KD AD-QC stock "
        "5S-8S stock 2H-JC stock AS-QH KH stock 3H-TC stock"
    )
    found, _ = checked(THIRTEENS, 214, moves.split())
    assert (found.cause, found.foresight.code) == ("mistake", "no luck could save")
    assert found.mistake.played[0] == "2H-JC"
    yours, other = found.chances
    assert (yours.wins, yours.is_exact) == (0, True) and other.wins


@pytest.mark.parametrize(
    ("gained", "lost", "both", "unknown", "is_clear"),
    [
        (8, 0, 32, 0, True),
        (2, 0, 38, 0, False),
        (15, 9, 16, 0, False),  # as many ups and downs can come by chance
        (2, 0, 18, 0, None),
        (0, 0, 20, 0, False),
        (0, 0, 3, 37, None),
    ],
)
def test_a_move_is_clearly_better_only_by_enough_shuffles(gained, lost, both, unknown, is_clear):
    win, loss = "winnable", "unwinnable"
    pairs = [(loss, win)] * gained + [(win, loss)] * lost + [(win, win)] * both
    pairs += [("unknown", win)] * unknown
    assert Trial(*zip(*pairs, strict=True), is_exact=False).other_is_clearly_better is is_clear


@pytest.mark.parametrize("slug", ["monte-carlo", "tripeaks"])
def test_a_win_s_turning_points_are_real(slug):
    said = Counter()
    for deal, moves in islice(ordinary_games(GAMES[slug], won=True), 12):
        said += checked(GAMES[slug], deal, moves)[1]
    assert set(said) >= {"a trap", "saved by luck"}


def test_leaving_a_pair_that_would_have_lost_is_a_turning_point():
    lost = tuple(eager_line(MONTE_CARLO, 16)[0])
    found = review(MONTE_CARLO, 16, lost)
    moves = lost[: found.last_chance] + found.win
    call = next(it for it in review(MONTE_CARLO, 16, moves).close_calls if it.trap == "4D-4S")
    table = positions(MONTE_CARLO, 16, moves)[call.step]
    assert moves[call.step] not in obvious_moves(MONTE_CARLO, table)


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
        (MONTE_CARLO, 5, None),
        (THIRTEENS, 12, None),
    ],
)
def test_where_two_of_a_rank_differ_the_odds_count_the_ranks_named_or_name_none(rules, deal, code):
    moves = tuple(eager_line(rules, deal)[0])
    found = review(rules, deal, moves)
    table, rest = positions(rules, deal, moves)[found.last_chance], moves[found.last_chance :]
    luck = coach.adviser(rules).luck(table, rest, found.win, 1)
    said = check(rules, deal, moves, found._replace(luck=luck), shuffles=10)
    assert said[code] if code else luck is None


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
def test_the_coach_s_own_losses_are_mistakes_only_if_no_luck_could_save_them():
    games = [coach.autoplay(MONTE_CARLO, deal) for deal in range(1, 13)]
    reviews = [review(MONTE_CARLO, game.deal, game.moves) for game in games]
    assert {it.foresight.code for it in reviews if it.mistake} <= {"no luck could save"}
    assert {it.cause for it in reviews} != {"won"}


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
