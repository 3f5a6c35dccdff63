"""The Klondike coach: it sees only the view, never circles, and gives true reasons."""

import re
from functools import cache
from itertools import pairwise, permutations, product
from random import Random

import pytest

from app.engine import dead_end
from app.engine.cards import PACK
from app.engine.moves import HOME, STOCK, ends
from app.engine.table import DOWN
from app.locales.coach import BUILDING_HINTS
from app.solver import coach
from app.solver.klondike.coach import choice, lines
from app.solver.klondike.coach import hints as hints_module
from app.solver.klondike.coach.hints import advise
from app.solver.klondike.coach.position import TO_HOME, position_of, safe, set_of
from app.solver.klondike.coach.prospects import prospect
from app.solver.klondike.coach.spelling import card_of, first_move
from app.solver.klondike.exact import bits
from app.solver.klondike.piles import (
    GOES_ON,
    STOCK_PILE,
    WASTE,
    cards_home,
    face_down,
    face_up,
)
from tests.solver.klondike_games import hidden_cards, position
from tests.solver.klondike_players import (
    KLONDIKES,
    after_random_moves,
    forget,
    greedy_states,
    hiding_cards,
)

ONE, THREE = KLONDIKES
DEALS = range(1, 9)
both_games = pytest.mark.parametrize("rules", KLONDIKES, ids=lambda rules: rules.slug)


def follow(rules, state):
    """Each position with its hint, and the last position."""
    hints = {}
    while legal := rules.legal_moves(state):
        assert state not in hints, "the hints go round in a circle"
        hint = hints[state] = coach.hint(rules, state)
        assert hint.move in legal
        if hint.reason.code == "no way on":
            break
        state = rules.apply(state, hint.move)
    return hints, state


@cache
def from_the_deal(rules):
    return [follow(rules, rules.deal(deal)) for deal in DEALS]


@cache
def from_a_muddle(rules):
    """Taking over from a greedy player, late, who then made some random moves."""
    random, games = Random(1), []
    for deal in range(11, 35):
        states = greedy_states(rules, deal)
        state = random.choice(states[len(states) // 2 : -1])
        games.append(follow(rules, after_random_moves(rules, state, random.randrange(80), random)))
    return games


def laid_out(rules, columns, home=(0, 0, 0, 0), stock="", waste=""):
    """Every card that is not named or home lies face down, in the column that starts with `*`."""
    stock, waste = tuple(stock.split()), tuple(waste.split())
    named = len(re.findall(r"\w\w|\?\?", columns)) + len(stock + waste) + sum(home)
    columns = columns.replace("*", f"{DOWN} " * (len(PACK) - named))
    piles = tuple(tuple(column.split()) for column in columns.split("|"))
    down = [cards[: cards.count(DOWN)] for cards in piles]
    up = [cards[cards.count(DOWN) :] for cards in piles]
    return rules.imagine(position(down, up, home, stock, waste))


def why(hint):
    return hint.reason.facts.get("outcome", hint.reason)


def cards_down(state):
    return sum(map(len, face_down(state)))


def goes_home(rules, state, card):
    return card in rules.wanted(state, rules.foundations)


@pytest.mark.slow
@both_games
def test_hints_lead_to_a_win_or_a_dead_end_from_anywhere(rules):
    games = from_the_deal(rules) + from_a_muddle(rules)
    assert not any(rules.legal_moves(end) for _, end in games)
    assert {bool(rules.cards_left(end)) for _, end in games} == {True, False}


@both_games
def test_a_hint_depends_on_neither_the_made_up_order_nor_earlier_hints(rules):
    random = Random(2)
    hints = [pair for hints, _ in from_the_deal(rules) for pair in hints.items()]
    for state, hint in random.sample(hints, 60):
        hidden = hidden_cards(state)
        random.shuffle(hidden)
        piles = [
            tuple(hidden.pop() if it == DOWN else it for it in cards)
            for cards in rules.view(state).piles
        ]
        forget()
        assert advise(rules, state._replace(piles=tuple(piles)))[:2] == hint[:2]


def turned_to(rules, state, card):
    for _ in range(50):
        if state.piles[WASTE][-1:] != (card,):
            state = rules.apply(state, STOCK)
    assert state.piles[WASTE][-1] == card
    return state


def has_room(rules, state, card):
    tops = [up[-1] if up else None for up in face_up(state)]
    return None in tops if card[0] == "K" else any(top in GOES_ON[card] for top in tops)


def can_go_home(rules, state, card):
    return goes_home(rules, state, card) and (
        card in rules.stock.within_reach(rules, state)
        or any(up[-1:] == (card,) for up in face_up(state))
    )


def after_crossing(rules, state, card):
    """With any run that lies on the card moved to its twin."""
    covers = [up[up.index(card) + 1] for up in face_up(state) if card in up[:-1]]
    moves = [
        move for move in rules.moves(state) if ends(move)[0] in covers and not move.endswith(HOME)
    ]
    return rules.apply(state, moves[0]) if moves else state


def along_the_line(rules, state):
    """The cards that the coach's line plays, and where the engine says that it ends."""
    line = choice.chosen_line(rules, state)
    for step in line:
        move = None
        while not move or ends(move)[0] != card_of(step):
            move = first_move(rules, state, step)
            assert move in rules.moves(state)
            state = rules.apply(state, move)
    return [card_of(step) for step in line], state


def needs_its_first_step(rules, state):
    """Whether the engine refuses the rest of the coach's line without it."""
    for step in choice.chosen_line(rules, state)[1:]:
        card = card_of(step)
        if card in rules.stock.within_reach(rules, state):
            state = turned_to(rules, state, card)
        elif step >= TO_HOME:
            state = after_crossing(rules, state, card)
        moves = [
            move
            for move in rules.moves(state)
            if ends(move)[0] == card and move.endswith(HOME) == (step >= TO_HOME)
        ]
        if not moves:
            return True
        state = rules.apply(state, moves[0])
    return False


def is_true(rules, state, hint, end):
    then, facts, card = rules.apply(state, hint.move), why(hint).facts, ends(hint.move)[0]
    aim = facts.get("aim")
    match why(hint).code:
        case "turns a card up":
            return cards_down(then) < cards_down(state)
        case "starts a foundation":
            return card[0] == "A" and card in cards_home(then)
        case "no column needs it":
            return ends(hint.move)[1] == HOME and {*rules.safe_after[card]} <= {*cards_home(state)}
        case "makes room":
            return has_room(rules, then, aim) and not has_room(rules, state, aim)
        case "opens the way home":
            now = can_go_home(rules, state, aim)
            return can_go_home(rules, after_crossing(rules, then, aim), aim) and not now
        case "brings within reach":
            return aim in rules.stock.within_reach(
                rules, then
            ) and aim not in rules.stock.within_reach(rules, state)
        case "toward a hidden card":
            cards, last = along_the_line(rules, state)
            turns_up = aim in hiding_cards(state) and cards_down(last) < cards_down(state)
            return turns_up and aim in cards and needs_its_first_step(rules, state)
        case "toward a card":
            return aim in along_the_line(rules, state)[0][1:] and needs_its_first_step(rules, state)
        case "coming for a card":
            return f"{aim}>{facts['onto']}" in rules.moves(turned_to(rules, then, aim))
        case "coming for home":
            return f"{aim}>{HOME}" in rules.moves(turned_to(rules, then, aim))
        case "coming for a gap":
            return aim[0] == "K" and () in face_up(turned_to(rules, then, aim))
        case "see the stock first":
            return (
                hint.move == STOCK
                and facts["count"] == state.unseen[STOCK_PILE] > then.unseen[STOCK_PILE]
            )
        case "all can go home":
            return not rules.cards_left(end)
        case "one more home":
            return len(cards_home(then)) == len(cards_home(state)) + 1
        case "one more in play":
            return sum(map(len, face_up(then))) == sum(map(len, face_up(state))) + 1
        case "empties a pile":
            return face_up(then).count(()) > face_up(state).count(())
        case "frees":
            (freed,) = facts["freed"]
            return [freed in [pile[-1] for pile in it.piles if pile] for it in (state, then)] == [
                False,
                True,
            ]
        case "no way on":
            return coach.adviser(rules).solve(state).verdict == "unwinnable"


@both_games
def test_every_reason_is_true_and_names_only_cards_that_were_seen(rules):
    for hints, end in from_the_deal(rules) + from_a_muddle(rules):
        for state, hint in hints.items():
            assert is_true(rules, state, hint, end), (hint, state)
            hidden = hidden_cards(state)
            assert not [card for card in hidden if card in repr(why(hint).facts)]
            with_chips = re.sub(
                r"the \w+ of (clubs|diamonds|hearts|spades)", "the 7H", str(hint.reason)
            )
            assert len(with_chips) <= 80


def test_the_games_above_give_nearly_every_reason():
    games = [game for rules in KLONDIKES for game in from_the_deal(rules) + from_a_muddle(rules)]
    given = {why(hint).code for hints, _ in games for hint in hints.values()}
    assert set(BUILDING_HINTS) - given <= {"toward a card", "no way on"}


def test_at_draw_three_the_card_to_look_for_is_the_next_one_played():
    kept = []
    for hints, _ in from_the_deal(THREE):
        for hint, following in pairwise(hints.values()):
            if why(hint).code.startswith("coming"):
                aim = ends(following.move)[0] or why(following).facts.get("aim")
                kept.append(aim == why(hint).facts["aim"])
    # The rest are where a move in the columns comes to look better.
    assert sum(kept) / len(kept) > 0.97


@both_games
def test_aces_and_plain_moves_wait_for_the_stock_only_where_its_order_matters(rules):
    for hints, _ in from_the_deal(rules) + from_a_muddle(rules):
        for state, hint in hints.items():
            if hint.move == STOCK:
                hiding = hiding_cards(state)
                for card, place in map(ends, rules.moves(state)):
                    if card in hiding and card[0] != "K" and place != HOME:
                        assert rules is THREE and not state.unseen[STOCK_PILE]
                    if card[:1] == "A" and place == HOME:
                        assert rules is THREE and card in state.piles[WASTE]


def test_at_draw_three_no_card_is_taken_from_the_stock_until_all_have_been_seen():
    first_pass = [
        (state, hint)
        for hints, _ in from_the_deal(THREE)
        for state, hint in hints.items()
        if state.unseen[STOCK_PILE]
    ]
    assert any(hint.passes_over for _, hint in first_pass)
    assert not any(ends(hint.move)[0] in state.piles[WASTE] for state, hint in first_pass)


def test_the_same_stock_is_a_better_prospect_in_an_order_that_turns_up_a_card():
    prospects = {}
    for stock in permutations(("QD", "JS", "TD")):
        state = laid_out(THREE, "* 9S | 6C | 6S | KC | KD | KH | 9C", stock=" ".join(stock))
        state = state._replace(unseen=(*state.unseen[:STOCK_PILE], 0))
        worth = prospect(choice._outlook_of(state), position_of(state, draw=3))
        prospects[worth, stock] = cards_down(follow(THREE, state)[1]) < cards_down(state)
    assert [prospects[it] for it in sorted(prospects)] == [False] * 5 + [True]


@both_games
def test_a_card_comes_back_from_home_when_nothing_else_turns_one_up(rules):
    state = laid_out(rules, "* 4S | 6C | KS | KC | KD | KH | 9C", home=(0, 0, 5, 0))
    assert str(coach.hint(rules, state).reason) == (
        "Put the five of hearts on the six of clubs. That makes room for the four of spades."
    )
    assert coach.hint(rules, rules.apply(state, "5H>6C")).move == "4S>5H"


@both_games
def test_a_lost_game_is_played_to_the_engine_s_dead_end(rules):
    state = laid_out(rules, "* 9S | 6C 5H | 6S | KC | KD | KH | 9C", home=(5, 0, 0, 0), stock="QS")
    hints, end = follow(rules, state)
    assert [hint.move for hint in hints.values()] == [STOCK, "QS>KD", "5H>6S", "6C>home"]
    assert rules.is_dead_end(end)


def test_the_coach_says_that_a_game_is_lost_where_the_engine_is_in_doubt(monkeypatch):
    state = laid_out(ONE, "* 9S | 6C 5H | 6S | KC | KD | KH | 9C", stock="3S")
    monkeypatch.setattr(dead_end, "MOST_POSITIONS", 0)
    monkeypatch.setattr(
        dead_end, "_no_progress_possible", dead_end._no_progress_possible.__wrapped__
    )
    assert not ONE.is_dead_end(state)
    assert coach.hint(ONE, state).reason.code == "no way on"


def test_a_search_that_keeps_changing_its_mind_cannot_make_a_circle(monkeypatch):
    """This one always prefers to send a card home or to take one back, whichever it can."""

    def fickle(rules, table):
        steps = lines._steps(position_of(table, rules.stock.cards), tries_all=True)
        undoable = [step for step in steps if card_of(step) == "5H"]
        return tuple(undoable[:1])

    monkeypatch.setattr(choice, "_preferred", fickle)
    monkeypatch.setattr(hints_module, "chosen_line", choice.chosen_line.__wrapped__)
    state = laid_out(ONE, "* 9S | 6C 5H | KS | KC | KD | KH | 9C", home=(0, 0, 4, 0), stock="QS")
    assert ONE.is_dead_end(follow(ONE, state)[1])


def test_the_coach_s_safe_cards_are_among_the_game_s_and_those_among_the_solver_s():
    for counts in product(range(7), repeat=4):
        home = tuple(card for suit, count in enumerate(counts) for card in PACK[suit::4][:count])
        for card in (PACK[suit::4][count] for suit, count in enumerate(counts)):
            by_the_coach = bool(safe(set_of(home)) & set_of((card,)))
            by_the_game = {*ONE.safe_after[card]} <= {*home}
            by_the_solver = bool(bits.safe(bits.mask(home)) & bits.mask([card]))
            assert by_the_coach <= by_the_game <= by_the_solver, (counts, card)
            # Or the coach could send it home and take it back for ever.
            if by_the_coach:
                assert not set_of(ONE.safe_after[card]) & ~safe(set_of(home)), (counts, card)
