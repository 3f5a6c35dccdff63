"""La Belle Lucie's solver, against searches through the engine that prune nothing."""

import random
from datetime import date, timedelta
from functools import cache
from itertools import groupby

import pytest

from app.engine.cards import PACK, SUITS, value_of
from app.engine.moves import HOME, STOCK, ends
from app.engine.phrases import Phrase
from app.solver import coach, levels, review
from app.solver.adviser import Round
from app.solver.lucie.foresight import stops
from app.solver.lucie.hindsight import rounds as rounds_in
from app.solver.lucie.lines import line
from app.solver.lucie.packed import pack
from app.solver.lucie.search import Meter, most_home
from tests.solver.lucie_players import LUCIE, careless, game_of, hasty, highest_first

# For each day of 2027, how far its deal lies past YYYYMMDD00.
DAILIES = """
0 4 4 1 0 5 0 0 4 2 0 1 1 0 3 0 0 5 2 0 7 1 2 0 1 0 2 0 13 2 9 11 0 2 13 5 3 4 0 15 9 0 4 1 3 9
0 3 0 5 1 3 6 11 2 10 2 4 34 6 2 5 1 11 3 0 9 1 1 1 7 1 6 8 0 11 11 9 8 9 0 7 6 7 1 3 3 5 5 3 8
1 0 2 8 2 4 1 3 10 1 3 2 2 2 0 2 4 7 0 5 2 11 12 28 1 2 0 6 10 2 10 3 35 0 3 9 0 1 19 2 2 7 5 0
18 3 1 0 0 7 0 7 2 2 4 1 5 3 4 2 4 11 4 16 21 4 6 11 5 14 0 7 7 1 3 7 1 7 2 1 2 1 7 1 9 9 2 3 4
0 1 0 1 17 6 11 1 1 2 0 4 3 8 2 3 8 8 7 4 0 3 0 1 1 2 2 4 6 4 4 3 0 0 2 7 5 12 0 24 2 8 8 18 2 1
0 1 13 5 1 4 0 0 8 7 2 2 7 1 0 1 3 0 1 4 6 2 2 9 4 0 0 14 2 3 19 0 3 0 6 13 11 0 6 3 4 0 1 6 10
5 10 2 0 6 3 1 27 2 10 6 4 8 4 8 3 8 0 11 2 2 0 4 3 1 0 2 2 0 1 2 4 2 5 1 2 2 7 3 0 10 5 1 9 3
12 0 1 4 1 9 0 4 7 11 2 5 25 0 14 0 6 1 0 2 1 0 5 2 0 1 6 12 1 19 3 12 7 6 3 0 12 2 2 2 0 0 5 1
3 0 5 3 0
"""


def table_of(fans, home, redeals, deal):
    empty = [()] * (len(LUCIE.tableau) - len(fans))
    homes = [PACK[suit::4][:count] for suit, count in enumerate(home)]
    return LUCIE.table_of([*fans, *empty, *homes])._replace(redeals=redeals, deal=deal)


def home_of(state):
    return tuple(len(state.piles[pile]) for pile in LUCIE.foundations)


def counts(home):
    """How many cards of each suit are in a set of bits."""
    return tuple((home >> shift & 0xFFFF).bit_count() for shift in range(0, 64, 16))


def small(seed, least=9, most=26, redeals=0):
    chance = random.Random(seed)
    home = [13] * 4
    for _ in range(chance.randint(least, most)):
        home[chance.choice([suit for suit in range(4) if home[suit]])] -= 1
    cards = [card for card in PACK if value_of(card) > home[SUITS.index(card[1])]]
    chance.shuffle(cards)
    fans = [[] for _ in LUCIE.tableau]
    for fan, card in zip(LUCIE.stock.order(len(cards)), cards, strict=True):
        fans[fan].append(card)
    state = table_of(fans, home, redeals, deal=seed + 1)
    for _ in range(chance.randrange(4)):
        if moves := [move for move in LUCIE.moves(state) if move != STOCK]:
            state = LUCIE.apply(state, chance.choice(moves))
    return state


def position(text, home, redeals=0):
    return table_of([fan.split() for fan in text.split(",")], home, redeals, deal=1)


def every_home(state):
    states, seen = [state], {state}
    for state in states:
        for move in LUCIE.moves(state):
            if move != STOCK and (after := LUCIE.apply(state, move)) not in seen:
                seen.add(after)
                states.append(after)
    return {home_of(state) for state in states}


def played(state, moves):
    """None if a move is not legal."""
    for move in moves:
        if move not in LUCIE.moves(state):
            return None
        state = LUCIE.apply(state, move)
    return state


@pytest.mark.slow
def test_the_search_finds_every_set_of_cards_that_can_be_home_and_a_line_to_each():
    for seed in range(60):
        state = small(seed)
        fans, homes = pack(state), every_home(state)
        found = list(stops(fans, Meter()))
        assert set(map(counts, found)) == homes
        assert counts(most_home(fans)) == max(homes, key=lambda home: (sum(home), home[::-1]))
        for home in found:
            assert home_of(played(state, line(fans, home))) == counts(home)


def test_a_card_that_was_held_may_move_once_the_card_on_it_is_home():
    # The Queen of clubs is free only once the nine is home, too late for the Jack to move first.
    state = position("QC 9C TC, KD JC, KC", (8, 12, 13, 13))
    fans = pack(state)
    (home,) = [home for home in stops(fans, Meter()) if counts(home) == (10, 13, 13, 13)]
    assert line(fans, home) == ["TC>JC", "9C>home", "TC>home", "JC>QC", "KD>home"]


def test_verdicts_agree_with_a_search_of_every_move_and_redeal():
    @cache
    def can_win(state):
        after = (LUCIE.apply(state, move) for move in LUCIE.moves(state))
        return not LUCIE.cards_left(state) or any(map(can_win, after))

    verdicts = set()
    for seed in range(250):
        state = small(seed, 12, 22, redeals=seed % 3)
        verdict, moves = coach.adviser(LUCIE).solve(state)
        assert verdict == ("winnable" if can_win(state) else "unwinnable")
        assert not (moves and LUCIE.cards_left(played(state, moves)))
        verdicts.add((state.redeals, verdict))
    assert len(verdicts) == 6


def test_a_win_may_need_a_redeal_with_cards_still_to_go_home():
    early = 0
    for deal in range(1, 16):
        verdict, moves = coach.solve_deal(LUCIE, deal, 5000)
        if verdict == "winnable":
            assert not LUCIE.cards_left(played(LUCIE.deal(deal), moves))
            states = review.positions(LUCIE, deal, moves)
            early += any(it.got < it.most for it in rounds_in(states, moves))
    assert early


def test_a_search_that_runs_out_says_unknown():
    for deal in range(1, 13):
        verdict = coach.solve_deal(LUCIE, deal).verdict
        expert = coach.adviser(LUCIE)  # what it learns from one search must hold for the next
        found = [expert.solve(LUCIE.deal(deal), budget).verdict for budget in (0, 9, 300, 500_000)]
        assert [it for it, _ in groupby(found)] == ["unknown", verdict]


@pytest.mark.slow
def test_the_coach_wins_just_the_deals_that_it_promises_and_any_budget_confirms_them():
    expert, promised = coach.adviser(LUCIE), 0
    for deal in range(1, 41):
        game = coach.autoplay(LUCIE, deal)
        assert not game.resigned
        assert (
            expert.promises(deal)
            == (not LUCIE.cards_left(game.state))
            == bool(levels.level_of(LUCIE, deal))
        )
        if expert.promises(deal):
            promised += 1
            assert coach.solve_deal(LUCIE, deal, 3) == ("winnable", game.moves)
    assert promised


@pytest.mark.parametrize("deal", range(1, 16))
def test_hints_get_the_most_home_with_no_needless_move_and_say_what_is_so(deal):
    moves = coach.autoplay(LUCIE, deal).moves
    states = review.positions(LUCIE, deal, moves)
    rounds = rounds_in(states, moves)
    assert all(it.got == it.most and it.slip is None for it in rounds)
    for step, state in enumerate(states[:-1]):
        hint = coach.hint(LUCIE, state)
        assert hint == coach.adviser(LUCIE).advise(state._replace(deal=deal + 1))
        rest = moves[step : (*moves, STOCK).index(STOCK, step)]
        sent = [ends(move)[0] for move in rest if ends(move)[1] == HOME]
        outcome = hint.reason.facts.get("outcome", hint.reason)
        if "aim" in outcome.facts:
            assert outcome.facts["aim"] == sent[0]
            assert (outcome.code == "frees to go home") == (rest[1] == f"{sent[0]}>home")
            assert played(state, rest[1:]) is None
        elif outcome.code in ("wins from there", "clears"):
            assert len(sent) == LUCIE.cards_left(state)
        elif outcome.code in ("fans are spent", "hopeless"):
            assert not sent
            assert (hint.move == STOCK) == bool(state.redeals)
        else:
            assert outcome.facts.get("count", 0) == len(sent) - 1 < LUCIE.cards_left(state) - 1


def test_with_nothing_to_gain_and_no_redeal_a_hint_is_legal_and_says_so():
    hint = coach.hint(LUCIE, position("TH QH KH, JS KS, QS, JH", (13, 13, 9, 10)))
    assert hint.move == "QS>KS"
    assert str(hint.reason).startswith("The board can't be cleared from here")


@pytest.mark.slow
def test_a_year_of_daily_deals_never_changes():
    starts = [int(f"{date(2027, 1, 1) + timedelta(days):%Y%m%d}00") for days in range(365)]
    found = [levels.first_winnable(LUCIE, start) - start for start in starts]
    assert found == list(map(int, DAILIES.split()))


SPOILT = position("TS QS, TH JS, KS, KH QH JH", (13, 13, 9, 9), redeals=1)


def rounds_of(state, *moves):
    states = [played(state, moves[:step]) for step in range(len(moves) + 1)]
    return rounds_in(states, moves)


def test_a_round_s_slip_is_a_move_or_a_redeal_or_stopping():
    for moves, slip in ((("JS>QS",), 0), (("QS>KS", STOCK), 1), (("QS>KS", "JS>QS"), 2)):
        first = rounds_of(SPOILT, *moves)[0]
        assert (first.start, first.got, first.most, first.slip) == (0, 0, 8, slip)
        assert not LUCIE.cards_left(played(SPOILT, moves[:slip] + first.better))
    assert [it.start for it in rounds_of(SPOILT, "QS>KS", STOCK)] == [0, 2]
    assert rounds_of(SPOILT, *coach.adviser(LUCIE).solve(SPOILT).moves) == (Round(0, 8, 8),)


@pytest.mark.parametrize("player", [careless, hasty, highest_first])
def test_a_review_blames_only_what_the_face_up_cards_showed(player):
    causes = set()
    for deal in range(1, 21):
        if deal > 8 and causes >= {"mistake", "bad luck"}:
            break
        moves, _ = game_of(player, deal)
        found = review.review(LUCIE, deal, moves, 1 / 4)
        causes.add(found.cause)
        if found.cause not in ("mistake", "bad luck"):
            continue
        step = found.last_chance
        state = review.positions(LUCIE, deal, moves)[step]
        if found.mistake:
            assert rounds_of(state, moves[step])[0].slip == 0
            assert rounds_of(state, *found.mistake.better)[0].slip != 0
        else:
            assert state.redeals
            luck = found.luck
            assert (luck == Phrase("needed no luck")) == levels.is_won_at_once(LUCIE, deal)
    assert causes >= {"mistake", "bad luck"}
