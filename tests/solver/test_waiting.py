"""What the coach says of a card that could go home, and that it leaves."""

import pytest

from app.engine.cards import is_red
from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import STOCK, ends
from app.solver import coach
from app.solver.klondike.piles import WASTE, cards_home


@pytest.mark.parametrize("slug", ["klondike", "klondike-3"])
def test_every_card_that_waits_has_a_true_reason(slug):
    rules, told = GAMES[slug], set()
    for deal in (1, 2, 15):
        game = Game.replay(rules, deal)
        while game.legal:
            table, hint = game.state, coach.hint(rules, game.state)
            ready = [ends(move)[0] for move in game.legal if move.endswith("home")]
            assert bool(hint.asides) == (bool(ready) and not hint.move.endswith("home"))
            buried = set(ready) & set(table.piles[WASTE]) if hint.move == STOCK else set()
            assert set(hint.passes_over) == buried
            game = game.play(hint.move)
            for aside in hint.asides:
                told.add(aside.code)
                assert aside.facts["waits"] in ready
                assert is_true(rules, table, game.state, aside), aside
    assert "can go home later" in told
    assert ("holds a red" in told) == ("holds a black" in told) == (slug == "klondike")
    assert ("see the draws first" in told) == ("changes the draws" in told) == (slug != "klondike")


def is_true(rules, table, after, aside):
    card = aside.facts["waits"]
    if aside.code.startswith("holds"):
        suits = "DH" if aside.code == "holds a red" else "CS"
        lower = {aside.facts["index"] + suit for suit in suits}
        fits = lower == set(rules.piles[0].builds.takes[card]) and is_red(card) != ("D" in suits)
        return fits and not lower <= set(cards_home(table))
    if "draws" in aside.code:
        sent = rules.apply(table, f"{card}>home")
        return rules.stock.within_reach(rules, sent) != rules.stock.within_reach(rules, table)
    if aside.code == "more use in a column":
        return rules.find(after, card)[0] in rules.tableau
    return f"{card}>home" in rules.moves(after) or card in rules.stock.within_reach(rules, after)
