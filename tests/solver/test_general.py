"""The parts that work for any game: what they prove and say, checked through the engine alone."""

from functools import cache, reduce
from itertools import islice
from random import Random

import pytest

from app.engine.cards import PACK, name
from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import STOCK, cards_of, ends
from app.engine.phrases import Phrase
from app.engine.table import DOWN
from app.solver import coach, levels
from app.solver.adviser import Adviser
from app.solver.answers import Hint, Solution
from app.solver.general import coach as general_coach
from app.solver.general.casual import casual_games
from app.solver.general.search import Judge
from app.solver.general.steps import commitments
from app.solver.review import positions, review
from tests.engine.other_games import OTHER_GAMES
from tests.solver.klondike_games import DRAWS, small_position
from tests.solver.scratch_games import ACES_UP, YUKON, hasty_moves

VARIANTS = [type("Variant", (type(rules),), {})() for rules in GAMES.values()]
UNAIDED = {rules.slug: rules for rules in (YUKON, *OTHER_GAMES.values(), *VARIANTS)}
# The Spiders differ only in their packs.
EVERY_GAME = [rules for slug, rules in UNAIDED.items() if slug not in ("spider", "spider-4")]

every_game = pytest.mark.parametrize("rules", EVERY_GAME, ids=lambda rules: rules.slug)


@pytest.fixture(autouse=True)
def short_sighted(monkeypatch):
    """The coach's claims must hold however little it searches."""
    monkeypatch.setattr(general_coach, "_LOOKAHEAD", 60)
    monkeypatch.setattr(Adviser, "budget", 6000)
    yield
    general_coach._best_line.cache_clear()


def plain_verdict(rules, start, most=1500):
    """The verdict of trying every legal move."""
    tables, met = [start], {start}
    while tables and len(met) < most:
        if not rules.cards_left(table := tables.pop()):
            return "winnable"
        for move in reversed(rules.moves(table)):
            if (after := rules.apply(table, move)) not in met:
                met.add(after)
                tables.append(after)
    return "unknown" if tables else "unwinnable"


def check_verdict(rules, table):
    verdict, moves = Adviser(rules).solve(table, 500)
    if verdict == "winnable":
        assert reduce(Game.play, moves, Game.from_position(rules, 0, table)).status == "won"
    if verdict == "unwinnable":
        assert plain_verdict(rules, table) != "winnable"
    return verdict


@every_game
def test_a_game_without_a_specialist_gets_true_verdicts_or_none(rules):
    assert type(coach.adviser(rules)) is Adviser
    for deal in (1, 2):
        for table in positions(rules, deal, hasty_moves(rules, deal))[:-16:-5]:
            check_verdict(rules, table)
    assert coach.solve_deal(rules, 3, 1).verdict == "unknown"


@pytest.mark.parametrize("rules", DRAWS, ids=lambda rules: rules.slug)
def test_leaving_out_turns_of_the_stock_misses_no_win(rules):
    verdicts = {check_verdict(*small_position(rules, seed, ranks=3)) for seed in range(40)}
    assert verdicts >= {"winnable", "unwinnable"}


def test_in_yukon_a_two_waits_for_an_ace_that_has_cards_on_it():
    homes = [PACK[suit::4][:count] for suit, count in enumerate((1, 0, 13, 13))]
    table = YUKON.table_of([["2C"], ["AD", "3C"], *[()] * 5, *homes])
    assert "2C>home" in YUKON.moves(table) and YUKON.automatic_move(table) is None


def test_the_order_of_like_piles_matters_only_while_rows_are_to_be_dealt():
    table, weigh = ACES_UP.deal(1), Judge(ACES_UP).weigh
    swapped = table.with_piles({0: table.piles[1], 1: table.piles[0]})
    assert weigh(table) != weigh(swapped)
    assert weigh(table.with_piles({4: ()})) == weigh(swapped.with_piles({4: ()}))


@every_game
def test_a_commitment_is_never_undone_and_any_other_move_can_be(rules):
    table, random, past = rules.deal(1), Random(1), []
    for _ in range(200):
        if not (moves := rules.moves(table)):
            break
        before, table = table, rules.apply(table, move := random.choice(moves))
        if commitments(rules, table) != commitments(rules, before):
            past.append(commitments(rules, before))
        elif move != STOCK and rules.cards_left(table):
            weigh = Judge(rules).weigh
            assert weigh(before) in [weigh(rules.apply(table, it)) for it in rules.moves(table)]
        assert commitments(rules, table) not in past


def is_true(rules, table, hint):
    why = hint.reason.facts.get("outcome", hint.reason)
    if why.code == "advice":  # two sentences
        return all(is_true(rules, table, hint._replace(reason=it)) for it in why.facts.values())
    after, facts = rules.apply(table, hint.move), why.facts
    for card in facts.get("freed", ()):
        free = [
            [cards[-1] for pile, cards in enumerate(it.piles) if rules.is_free(it, pile)]
            for it in (table, after)
        ]
        assert card in free[1] and (rules.faces_repeat or card not in free[0])
    match why.code:
        case "turns a card up":
            return sum(after.unseen) < sum(table.unseen)
        case "leaves cards":
            return facts["count"] == rules.cards_left(after) < rules.cards_left(table)
        case "clears":
            return not rules.cards_left(after)
        case "shows a new card":
            return hint.move == STOCK and sum(after.unseen) < sum(table.unseen)
        case "brings other cards":
            return [cards[-1:] for cards in after.piles] != [cards[-1:] for cards in table.piles]
        case "empties a pile":
            return any(old and not new for old, new in zip(table.piles, after.piles, strict=True))
        case "wins from there":
            return not any(table.unseen) and check_verdict(rules, after) != "unwinnable"
        case "hopeless" | "no way on":
            return plain_verdict(rules, table, 200) != "winnable"
        case "toward a card":
            line = general_coach._preferred(rules, rules.view(table), lambda _: Solution("unknown"))
            moved = [(cards_of(move) or ends(move))[0][:2] for move in line[1][1:]]
            return not any(table.unseen) or facts["aim"] in moved
    return why.code in ("frees", "no way on in sight", "do take")


@every_game
def test_hints_never_circle_are_true_and_name_no_unseen_card(rules):
    game, met = Game.replay(rules, 2), set()
    while game.legal and len(met) < 70:
        table = game.state
        assert table not in met
        met.add(table)
        hint = coach.hint(rules, table)
        assert is_true(rules, table, hint), (hint, table)
        seen = {card for cards in rules.view(table).piles for card in cards} - {DOWN}
        assert {card for card in PACK if str(name(card)) in str(hint.reason)} <= seen
        if hint.reason.code.startswith("no way on"):
            break
        game = game.play(hint.move)


def test_a_solver_that_keeps_changing_its_mind_cannot_make_a_circle():
    rules = UNAIDED["freecell"]
    table = rules.table_of([["KS", "QH"], ["KC"], *[["3D", "9D"]] * 6, *[()] * 8])

    def fickle(table):
        return Solution("winnable", ("QH>KC" if "QH" in table.piles[0] else "QH>KS",))

    assert general_coach.advise(rules, table, fickle).move not in ("QH>KC", "QH>KS")


@pytest.mark.parametrize(("rules", "deal"), [(YUKON, 4), (ACES_UP, 2)])
def test_following_hints_can_win_and_always_ends(rules, deal):
    assert coach.autoplay(rules, deal).status == "won"
    assert coach.autoplay(rules, 1).status == "lost"


# How far past YYYYMMDD00 the first dailies of 2027 lie; then the wins in 10 games of deals 1 to 12.
PINNED = {
    "yukon": ([0, 2, 0], [0, 0, 0, 4, 2, 3, 0, 0, 0, 0, 4, 1]),
    "aces-up": ([7, 12, 28], [0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    "tripeaks": ([0, 0, 0], [3, 9, 7, 7, 4, 4, 1, 0, 6, 1, 1, 4]),
}


@pytest.mark.parametrize("slug", PINNED)
def test_the_general_player_never_changes(slug):
    rules, starts = UNAIDED[slug], range(2027010100, 2027010400, 100)
    dailies = [levels.first_winnable(rules, start) - start for start in starts]
    wins = [sum(islice(casual_games(rules, deal), 10)) for deal in range(1, 13)]
    assert (dailies, wins) == PINNED[slug]


def test_a_day_with_no_promised_deal_gets_its_last_one(monkeypatch):
    monkeypatch.setattr(Adviser, "promises", lambda self, deal: False)
    daily = levels.first_winnable(YUKON, 2027010100)
    assert daily == 2027010199 and levels.is_stand_in(daily) and not levels.is_stand_in(daily - 1)


@pytest.mark.parametrize("level", levels.GRADES)
def test_yukon_has_deals_of_each_level(level):
    ((deal, grade),) = levels.pick_deals(YUKON, level, list(range(1, 100)), 1).items()
    assert grade == level
    if level == "hard":
        assert coach.solve_deal(YUKON, deal).verdict == "winnable"


@cache
def reviewed(rules, deal):
    moves = hasty_moves(rules, deal)
    return moves, review(rules, deal, moves, 1 / 2)


@pytest.mark.parametrize(
    ("rules", "deals"), [(YUKON, (11,)), (ACES_UP, (2, 4)), (UNAIDED["tripeaks"], (6,))]
)
def test_a_review_finds_the_losing_move_and_what_kept_the_win(rules, deals):
    for deal in deals:
        moves, found = reviewed(rules, deal)
        last = found.last_chance
        assert found.instead.played == (moves[last],)
        before, after = positions(rules, deal, moves)[last : last + 2]
        assert Game.replay(rules, deal, moves[:last] + found.win).status == "won"
        assert plain_verdict(rules, after) != "winnable"
        if found.mistake:
            assert (
                check_verdict(rules, reduce(rules.apply, found.mistake.better, before))
                != "unwinnable"
            )
        else:
            assert sum(before.unseen) > 1
            assert found.instead.better == found.win[: len(found.instead.better)] != ()


def test_with_nothing_hidden_a_loss_is_a_mistake_even_if_the_coach_would_make_it(monkeypatch):
    rules = GAMES["nestor"]
    deal = next(deal for deal in range(1, 30) if reviewed(rules, deal)[1].cause == "mistake")
    moves, found = reviewed(rules, deal)
    losing = Hint((moves[found.last_chance],), Phrase("closes the gaps"))
    monkeypatch.setattr(Adviser, "advise", lambda self, table: losing)
    again = review(rules, deal, moves)
    assert again.cause == "mistake" and again.mistake.better[0] == again.win[0]
    assert again.mistake.better[0] != losing.move
