from functools import cache, reduce
from itertools import count
from math import inf

import pytest

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.games.klondike import Klondike
from app.engine.games.monte_carlo import MonteCarlo
from app.engine.games.nestor import Nestor
from app.engine.piles import ANY_CARD, Build, column
from app.engine.removals import Pairs
from app.solver import coach
from app.solver.review import review
from tests.building_lines import greedy_deal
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


class AnyCardBuilds(Klondike):
    piles = (*[column(Build((-1,)), ANY_CARD, "any")] * 7, *Klondike.piles[7:])


class AnyTwoOfARank(MonteCarlo):
    removes = Pairs()


class Endless(Nestor):
    """Every move leads to a new position, and none to a win."""

    removes = None

    def moves(self, table):
        return ["0", "1"]

    def apply(self, table, move):
        return table._replace(redeals=2 * table.redeals + int(move) + 1)


@pytest.mark.parametrize(
    ("variant", "parent"), [(AnyCardBuilds(), "klondike"), (AnyTwoOfARank(), "monte-carlo")]
)
def test_a_game_that_extends_another_is_judged_by_its_own_rules(variant, parent):
    verdicts = ((n, coach.solve_deal(GAMES[parent], n, 2000).verdict) for n in count(1))
    deal = next(n for n, verdict in verdicts if verdict == "unwinnable")
    verdict, moves = coach.solve_deal(variant, deal)
    assert verdict == "winnable"
    assert reduce(Game.play, moves, Game.replay(variant, deal)).status == "won"


def test_a_game_with_no_adviser_of_its_own_has_a_budget():
    assert coach.adviser(Endless()).budget < inf
    assert coach.solve_deal(Endless(), 1, 500).verdict == "unknown"


def test_a_variant_s_dead_ends_follow_its_own_piles():
    deal, line = greedy_deal("klondike", "lost")
    assert Game.replay(GAMES["klondike"], deal, line).status == "lost"
    assert Game.replay(AnyCardBuilds(), deal, line).status == "playing"
