"""Klondike and La Belle Lucie, beyond what the recorded games show."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.cards import RANKS, SUITS
from app.engine.catalogue import GAMES, find_game
from app.engine.deals import shuffles
from app.engine.errors import Illegal, Malformed
from app.engine.game import Game
from app.solver import coach
from tests.building_lines import greedy_deal, until_finish
from tests.lines import BUILDING_GAMES

KLONDIKE, THREE, LUCIE = map(GAMES.get, BUILDING_GAMES)
STOCK, WASTE = KLONDIKE.stock_pile, KLONDIKE.waste_pile


def layout(columns, home=(0, 0, 0, 0), stock="", waste="", unseen=0):
    """A column is written "face-down cards | face-up ones", and the stock from its next card."""
    parts = [column.rpartition("|") for column in columns + [""] * (7 - len(columns))]
    piles = [f"{down} {up}".split() for down, _, up in parts]
    homes = [[rank + suit for rank in RANKS[:n]] for suit, n in zip(SUITS, home, strict=True)]
    table = KLONDIKE.table_of([*piles, waste.split(), *homes, stock.split()[::-1]])
    return table._replace(unseen=(*(len(down.split()) for down, _, _ in parts), *[0] * 5, unseen))


def refusal(game, move):
    with pytest.raises(Illegal) as refused:
        game.play(game.rules.read_move(move))
    return str(refused.value)


def test_deal_one():
    state = KLONDIKE.deal(1)
    assert [cards[-1] for cards in state.piles[:7]] == ["QH", "TS", "5C", "4C", "3C", "AH", "AS"]
    assert state.piles[STOCK][-3:] == ("4D", "AC", "4H")
    assert LUCIE.deal(1).piles[0] == ("JD", "KS", "4S")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[(text, "7H>8S") for text in ("7h > 8s", "7H8S", "7h-8s", "7h->8s", "7h to 8s", "7H→8S")],
        *[("10H>home", "TH>home"), ("9s > 10d", "9S>TD"), ("ks>03", "KS>3"), ("KS>10", "KS>10")],
        *[(" Stock ", "stock"), ("FINISH", "finish")],
    ],
)
def test_moves_are_read_as_people_type_them(typed, move):
    assert KLONDIKE.read_move(typed) == move


@pytest.mark.parametrize(
    "typed", ["", "7H", "7H>", "7H>8S>9H", "KS>-1", "7H>8S+stock", "??>8S", "7H@1>8S"]
)
def test_what_is_no_move_is_shown_one(typed):
    with pytest.raises(Malformed, match="looks like 7H>8S"):
        KLONDIKE.read_move(typed)


@pytest.mark.parametrize(
    ("rules", "move", "why"),
    [
        (KLONDIKE, "4C>5C", "A black 4 goes on a red 5."),
        (KLONDIKE, "QH>TS", "A red Queen goes on a black King."),
        (KLONDIKE, "3C>home", "The Ace of clubs has to go home first."),
        (KLONDIKE, "QH>3", "There is no empty pile 3. Piles are counted from 0."),
        (KLONDIKE, "QH>99", "There is no empty pile 99. Piles are counted from 0."),
        (KLONDIKE, "finish", "There are still moves to decide, so the game can't finish itself."),
        (LUCIE, "4S>2C", "In the fans, the four of spades goes only on the five of spades."),
        (LUCIE, "KS>home", "The King of spades is covered."),
        (LUCIE, "4S>5S", "The five of spades is covered."),
    ],
)
def test_refusals_teach(rules, move, why):
    assert refusal(Game.replay(rules, 1), move) == why


def test_only_a_king_fills_a_column():
    game = Game.from_position(KLONDIKE, 0, layout(["2C|QH", "3C|KS", "AD"]))
    assert refusal(game, "QH>5") == "Only a King can fill an empty column."
    assert refusal(game, "KS>QH") == "A King goes in an empty column, never on another card."


def test_a_face_down_card_is_refused_like_one_in_the_stock_even_after_an_undo():
    start = Game.replay(KLONDIKE, 1)
    undone = start.play("AH>home").play("undo")
    for game in (start, undone):
        hidden = KLONDIKE.unseen_cards(KLONDIKE.view(game.state))
        assert len(hidden) == 21 + 24
        for card in hidden:
            for move in (f"{card}>home", f"{card}>QH", f"{card}>0", f"QH>{card}", f"{card}>{card}"):
                why = game.rules.refusal(game.state, move)
                assert (why.code, why.facts) == ("not showing", {"card": card})


@given(deal=st.integers(1, 10**20), turns=st.integers(0, 20))
def test_undoing_a_draw_of_three_gives_the_same_order(deal, turns):
    game = Game.replay(THREE, deal, ["stock"] * turns + ["stock", "undo"])
    assert THREE.apply(game.state, "stock") == game.undone[-1].state
    assert game.state.piles[STOCK] + game.state.piles[WASTE][::-1] == THREE.deal(deal).piles[STOCK]


def test_a_dead_end_waits_until_the_whole_stock_has_been_seen():
    columns = ["AC|9C", "AD|9S", "AH|4C"]
    assert KLONDIKE.is_dead_end(layout(columns, stock="JH QD"))
    assert not KLONDIKE.is_dead_end(layout(columns, stock="JH QD", unseen=1))


def test_a_card_out_of_reach_at_draw_three_is_no_way_on():
    state = layout(["AC|9C"], stock="8H JH QD")
    assert (KLONDIKE.is_dead_end(state), THREE.is_dead_end(state)) == (False, True)


def test_a_way_on_may_start_with_a_card_from_home():
    assert not KLONDIKE.is_dead_end(layout(["9C|4S", "9D|2S"], home=(0, 0, 3, 0)))
    # Going to and fro gets nowhere.
    assert KLONDIKE.is_dead_end(layout(["9C|4S", "9D|4C"], home=(0, 0, 3, 0)))


def test_a_way_home_may_need_a_card_to_switch_between_twins():
    assert not KLONDIKE.is_dead_end(layout(["9D|6C 5H", "9H|6S"], home=(5, 0, 0, 0)))
    assert KLONDIKE.is_dead_end(layout(["9D|6C 5H", "9H|6S 5D"], home=(3, 0, 0, 0)))


@pytest.mark.parametrize(("rules", "deal"), [(KLONDIKE, 4), (KLONDIKE, 12), (THREE, 8), (THREE, 9)])
def test_a_dead_end_with_many_ways_to_go_to_and_fro_is_announced(rules, deal):
    assert not coach.autoplay(rules, deal).resigned


def test_only_safe_cards_go_home_and_undo_takes_them_back():
    state = layout(["2C AC|9C", "TH", "3H"], home=(0, 0, 2, 0))
    game = Game.from_position(KLONDIKE, 0, state).play("9C>TH", lone_cards_at_once=True)
    assert game.log == ("9C>TH+AC>home+2C>home",)  # the two of spades may need the three
    assert game.play("undo").state == state


def test_a_card_taken_back_from_home_stays_down():
    game = Game.from_position(KLONDIKE, 0, layout(["3S"], home=(0, 0, 2, 0), stock="AC"))
    assert game.play("2H>3S", lone_cards_at_once=True).log == ("2H>3S",)


def test_at_draw_three_the_waste_is_left_to_the_player():
    state = layout(["9C"], waste="AC")
    assert (KLONDIKE.automatic_move(state), THREE.automatic_move(state)) == ("AC>home", None)


@pytest.mark.parametrize("slug", BUILDING_GAMES)
def test_finishing_is_one_step_that_can_be_repeated_and_undone(slug):
    deal, line = greedy_deal(slug, "won")
    before = Game.replay(GAMES[slug], deal, until_finish(slug, deal, line))
    won = before.play("finish")
    assert (won.status, won.clean, won.version) == ("won", True, before.version + 1)
    assert won.play("undo").state == before.state
    assert won.play("undo").holds("finish", before.version)
    assert not won.holds("finish", before.version - 1)
    stepwise = before
    for move in won.moves[len(before.moves) :]:
        stepwise = stepwise.play(move)
    assert stepwise.status == "won"


def test_a_redeal_is_the_next_pack_without_the_cards_at_home():
    deal, line = greedy_deal("la-belle-lucie", "lost")
    game = Game.replay(LUCIE, deal)
    packs = islice(shuffles(deal), 1, 3)
    for move in line:
        game = game.play(move)
        if move == "stock":
            fans, home = game.state.piles[:18], sum(game.state.piles[18:], ())
            left = [card for card in next(packs) if card not in home]
            assert [fan[0] for fan in fans[: len(left) // 3]] == left[: len(left) // 3]
            assert sorted(card for fan in fans for card in fan) == sorted(left)
    assert list(packs) == []
    assert str(LUCIE.refusal(game.state, "stock")) == "Both redeals have been used."


def test_solitaire_and_patience_mean_klondike():
    assert find_game("Solitaire") is find_game("patience") is find_game("klondike solitaire")
    assert find_game("solitaire") is KLONDIKE
    assert find_game("") is None
