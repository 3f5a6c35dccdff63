"""What must hold for every solitaire game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.cards import PACK
from app.engine.catalogue import GAMES, find_game
from app.engine.deals import LAST_DEAL
from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.moves import cards_of, parse_move

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
deals = st.integers(1, LAST_DEAL)


def positions(rules, deal, chance):
    game = Game.replay(rules, deal)
    yield game
    while game.legal:
        game = game.play(chance.choice(game.legal))
        yield game


@every_game
@given(deal=deals, chance=st.randoms())
def test_cards_are_conserved(rules, deal, chance):
    for game in positions(rules, deal, chance):
        view = rules.view(game.state)
        known = [card for pile in view.piles for card in pile]
        known += [card for move in game.log for card in cards_of(move)]
        assert len(set(known)) == len(known)
        assert sorted(card[0] for card in set(PACK) - set(known)) == list(view.unseen)


@every_game
@given(deal=deals, chance=st.randoms())
def test_undo_restores_and_redo_returns(rules, deal, chance):
    *earlier, end = positions(rules, deal, chance)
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
@given(deal=deals, chance=st.randoms())
def test_only_legal_moves_are_accepted(rules, deal, chance):
    for game in positions(rules, deal, chance):
        assert [parse_move(move) for move in game.legal] == game.legal
        for move in ("stock", chance.choice(PACK), parse_move("-".join(chance.sample(PACK, 2)))):
            if move not in game.legal:
                with pytest.raises(Illegal, match=r"^[A-Z].*\.$"):
                    game.play(move)


@every_game
def test_a_game_answers_to_all_its_names(rules):
    for name in (rules.slug, rules.name, *rules.other_names):
        assert find_game(name.upper().replace(" ", "_")) is rules
