"""What must hold for every solitaire game. Only the last part may assume that moved cards leave."""

import pickle
from random import Random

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
from app.engine.rules import Rules
from app.engine.solitaire import as_seen, read_action
from app.solver import coach, levels
from tests.engine.building import Building

BUILDING = Building()
LONGEST = 90  # moves: where positions repeat, random play need not end

every_game = pytest.mark.parametrize("rules", [*GAMES.values(), BUILDING], ids=lambda r: r.slug)
every_pairing_game = pytest.mark.parametrize(
    "rules", [rules for rules in GAMES.values() if isinstance(rules, Rules)], ids=lambda r: r.slug
)
deals = st.integers(1, LAST_DEAL)
chances = st.randoms(use_true_random=True)


def positions(rules, deal, chance, **options):
    game = Game.replay(rules, deal)
    yield game
    while game.legal and game.version < LONGEST:
        game = game.play(chance.choice(game.legal), **options)
        yield game


def cards_in(value):
    if isinstance(value, tuple | frozenset):
        return [card for part in value for card in cards_in(part)]
    return [value] if value in PACK else []


def swapped(value, swaps):
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)([swapped(part, swaps) for part in value])
    return swaps.get(value, value)


def with_hidden_cards_reordered(rules, state, chance):
    hidden = sorted(set(cards_in(state)) - set(cards_in(rules.view(state))))
    return swapped(state, dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True)))


@every_game
@given(deal=deals, chance=chances)
def test_no_card_is_doubled_or_made_up(rules, deal, chance):
    dealt = set(cards_in(rules.deal(deal)))
    for game in positions(rules, deal, chance):
        cards = cards_in(game.state)
        assert len(set(cards)) == len(cards) >= rules.cards_left(game.state)
        assert set(cards) <= dealt


@every_game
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


@every_game
@given(deal=deals, chance=chances)
def test_only_legal_moves_are_accepted(rules, deal, chance):
    played = list(positions(rules, deal, chance))
    moves = sorted({"stock", *(move for game in played for move in game.legal)})
    for game in played:
        assert [read_action(rules, f" {move.lower()} ") for move in game.legal] == game.legal
        for move in {"stock", chance.choice(moves)} - set(game.legal):
            with pytest.raises(Illegal, match=r"^[A-Z].*\.$") as refused:
                game.play(move)
            assert isinstance(refused.value.reason, Phrase)


@every_game
@pytest.mark.parametrize("deal", [1, 2, 32_001])
@settings(max_examples=2)
@given(chance=chances)
def test_reordering_hidden_cards_changes_no_hint(rules, deal, chance):
    """From the deal to the end, by a player who follows about half of the hints."""
    game = Game.replay(rules, deal)
    while game.legal and game.version < LONGEST:
        other = with_hidden_cards_reordered(rules, game.state, chance)
        assert rules.view(rules.imagine(rules.view(other))) == rules.view(game.state)
        assert as_seen(rules, other) == as_seen(rules, game.state)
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
    assert (others == {state}) == (rules.slug in ("nestor", "la-belle-lucie"))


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
    ends = [list(positions(BUILDING, deal, Random(0)))[-1] for deal in range(1, 60)]
    lost = [game for game in ends if game.status == "lost"]
    assert any(BUILDING.moves(game.state) == ["stock"] for game in lost)
    for game in lost:
        with pytest.raises(Illegal, match="is over"):
            game.play("stock")


def test_play_that_goes_round_in_circles_comes_to_an_end():
    assert any(coach.autoplay(BUILDING, deal).resigned for deal in range(1, 20))
    assert 0 < sum(levels.careless_wins(BUILDING, deal, 1) for deal in range(1, 60)) < 59


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_game_answers_to_all_its_names(rules):
    for name in (rules.slug, rules.name, *rules.other_names):
        assert find_game(name.upper().replace(" ", "_")) is rules


@every_pairing_game
@given(deal=deals, chance=chances)
def test_in_a_pairing_game_each_card_is_showing_or_removed_or_unseen(rules, deal, chance):
    possible = {"stock", *rules.possible_removals().values()}
    for game in positions(rules, deal, chance):
        view = rules.view(game.state)
        known = cards_in(view.piles) + [card for move in game.log for card in cards_of(move)]
        assert len(set(known)) == len(known)
        assert sorted(card[0] for card in set(PACK) - set(known)) == list(view.unseen)
        assert possible >= set(game.legal)
        for move in {chance.choice(PACK), rules.read_move("-".join(chance.sample(PACK, 2)))} - set(
            game.legal
        ):
            with pytest.raises(Illegal, match=r"^[A-Z\d].*\.$"):
                game.play(move)
