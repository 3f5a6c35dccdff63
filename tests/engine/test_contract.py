"""What must hold for every solitaire game. Only the last part may assume that moved cards leave."""

import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.cards import PACK
from app.engine.catalogue import GAMES, find_game
from app.engine.deals import LAST_DEAL
from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.moves import cards_of
from app.engine.phrases import Phrase
from app.solver import coach
from tests.building_lines import greedy_deal
from tests.engine.other_games import OTHER_GAMES
from tests.lines import PAIRING_GAMES

LONGEST = 90  # moves: where positions repeat, random play need not end

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
any_game = pytest.mark.parametrize("rules", (GAMES | OTHER_GAMES).values(), ids=lambda r: r.slug)
every_pairing_game = pytest.mark.parametrize(
    "rules", [GAMES[slug] for slug in PAIRING_GAMES], ids=PAIRING_GAMES
)
deals = st.integers(1, LAST_DEAL)
chances = st.randoms(use_true_random=True)


def positions(rules, deal, chance, **options):
    game = Game.replay(rules, deal)
    yield game
    while game.legal and game.version < LONGEST:
        game = game.play(chance.choice(game.legal), **options)
        yield game


def with_hidden_cards_reordered(rules, table, chance):
    view = rules.view(table)
    unseen = list(rules.unseen_cards(view))
    chance.shuffle(unseen)
    piles = (tuple(unseen.pop() if it == "??" else it for it in cards) for cards in view.piles)
    return table._replace(piles=tuple(piles))


@any_game
@given(deal=deals, chance=chances)
def test_no_card_is_doubled_lost_or_made_up(rules, deal, chance):
    for game in positions(rules, deal, chance):
        assert Counter(sum(game.state.piles, game.state.gone)) == Counter(rules.pack)
        assert rules.view(rules.as_seen(game.state)) == rules.view(game.state)


@any_game
@given(deal=deals, chance=chances, automatic=st.booleans())
def test_undo_restores_and_redo_returns(rules, deal, chance, automatic):
    *earlier, end = positions(rules, deal, chance, lone_cards_at_once=automatic)
    game = end
    for before in reversed(earlier):
        game = game.play("undo")
        assert game.state == before.state
    assert not game.can_undo
    for _ in earlier:
        game = game.play("redo")
    assert game.state == end.state
    assert Game.replay(rules, deal, game.log) == game


@any_game
@given(deal=deals, chance=chances)
def test_only_legal_moves_are_accepted(rules, deal, chance):
    played = list(positions(rules, deal, chance))
    moves = sorted({"stock", *(move for game in played for move in game.legal)})
    for game in played:
        assert [rules.read_move(f" {move.lower()} ") for move in game.legal] == game.legal
        for move in {"stock", chance.choice(moves)} - set(game.legal):
            with pytest.raises(Illegal, match=r"^[A-Z\d].*\.$") as refused:
                game.play(move)
            assert isinstance(refused.value.reason, Phrase)


@every_game
@pytest.mark.parametrize("deal", [1, 2, 32_001])
@settings(max_examples=2)
@given(chance=chances)
def test_reordering_hidden_cards_changes_no_hint(rules, deal, chance):
    """From the deal on, by a player who follows about half of the hints."""
    game = Game.replay(rules, deal)
    longest = LONGEST // 3 if rules.faces_repeat else LONGEST  # two packs make hints dear
    while game.legal and game.version < longest:
        other = with_hidden_cards_reordered(rules, game.state, chance)
        assert rules.view(rules.imagine(rules.view(other))) == rules.view(game.state)
        assert rules.as_seen(other) == rules.as_seen(game.state)
        hint = coach.hint(rules, game.state)
        assert coach.hint(rules, other) == hint
        assert pickle.loads(pickle.dumps(hint)).reason == hint.reason
        game = game.play(chance.choice([hint.move, chance.choice(game.legal)]))


@every_game
@given(chance=chances)
@settings(max_examples=1)
def test_the_reordering_does_reorder(rules, chance):
    state = rules.deal(1)
    others = {with_hidden_cards_reordered(rules, state, chance) for _ in range(3)}
    assert (others == {state}) == (not any(state.unseen))


@every_game
def test_a_win_that_the_solver_finds_can_be_played(rules):
    found = [(deal, coach.solve_deal(rules, deal, 20_000).moves) for deal in range(1, 13)]
    assert any(moves for _, moves in found)
    for deal, moves in found:
        game = Game.replay(rules, deal)
        for move in moves:
            game = game.play(move)
        assert (game.status == "won") == bool(moves)


def test_a_game_can_be_lost_with_moves_remaining():
    deal, line = greedy_deal("klondike", "lost")
    game = Game.replay(GAMES["klondike"], deal, line)
    assert "stock" in game.rules.moves(game.state)
    with pytest.raises(Illegal, match="is over"):
        game.play("stock")


def test_in_aces_up_a_card_leaves_only_under_a_higher_one_and_the_aces_stay():
    rules = OTHER_GAMES["aces-up"]
    game = Game.from_position(rules, 0, rules.table_of([["AC"], ["AD", "KC"], ["AH"], ["AS"], []]))
    assert game.legal == ["KC"]
    with pytest.raises(Illegal, match="only while a higher card of its suit is free"):
        game.play("AC")
    assert game.play("KC").status == "won"


@every_game
def test_a_game_answers_to_all_its_names(rules):
    for name in (rules.slug, rules.name, *filter(None, rules.other_names.split(","))):
        assert find_game(name.upper().replace(" ", "_")) is rules


@every_pairing_game
@given(deal=deals, chance=chances)
def test_in_a_pairing_game_each_card_is_showing_or_removed_or_unseen(rules, deal, chance):
    for game in positions(rules, deal, chance):
        view = rules.view(game.state)
        showing = [card for cards in view.piles for card in cards if card != "??"]
        known = showing + [card for move in game.log for card in cards_of(move)]
        assert len(set(known)) == len(known)
        assert sorted(set(PACK) - set(known)) == list(rules.unseen_cards(view))
        for move in {chance.choice(PACK), rules.read_move("-".join(chance.sample(PACK, 2)))} - set(
            game.legal
        ):
            with pytest.raises(Illegal, match=r"^[A-Z\d].*\.$"):
                game.play(move)
