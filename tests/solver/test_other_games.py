from functools import cache

import pytest

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.solver import coach
from app.solver.review import review
from tests.lines import eager_line


@pytest.mark.parametrize("slug", ["nestor", "simple-pairs"])
def test_verdicts_agree_with_trying_every_move_and_the_coach_wins_all_it_can(slug):
    rules = GAMES[slug]

    @cache
    def can_win(state):
        after = (rules.apply(state, move) for move in rules.moves(state))
        return not rules.cards_left(state) or any(map(can_win, after))

    verdicts = set()
    for deal in range(1, 16):
        verdict, moves = coach.solve_deal(rules, deal)
        verdicts.add(verdict)
        game = Game.replay(rules, deal)
        for move in moves:
            game = game.play(move)
        assert (game.status == "won") == can_win(rules.deal(deal))
        assert coach.autoplay(rules, deal).status == ("won" if moves else "lost")
    assert verdicts == {"winnable", "unwinnable"}


def test_in_nestor_no_loss_is_bad_luck():
    rules = GAMES["nestor"]
    causes = {review(rules, n, tuple(eager_line(rules, n)[0])).cause for n in range(1, 25)}
    assert causes == {"won", "mistake", "unwinnable deal"}
