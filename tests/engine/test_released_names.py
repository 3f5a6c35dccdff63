"""A program written against a release keeps working."""

import json
import pickle
from itertools import combinations

import pytest

from app.engine.cards import RANK_NAMES, name, plural
from app.engine.deals import shuffled
from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.moves import cards_of, pair
from app.engine.rules import Rules, View
from app.engine.spanish_monte import house, pack
from app.solver import coach
from tests.lines import MONTE_CARLO, THIRTEENS


class AllShowing(Rules):
    """With only the four methods that the first release asked for, and sentences of its own."""

    slug = name = "all-showing"
    columns = 4
    unlike = "A {one} is no {other}, and {ranks} are rare."

    def deal(self, number):
        return tuple(card for card in shuffled(number) if card[0] in "A6")

    def moves(self, state):
        return [pair(one, other) for one, other in combinations(state, 2) if one[0] == other[0]]

    def apply(self, state, move):
        return tuple(card for card in state if card not in cards_of(move))

    def view(self, state):
        return View(tuple((card,) for card in state), "")


def test_a_rules_subclass_is_played_solved_and_coached():
    rules = AllShowing()
    assert coach.solve_deal(rules, 1).verdict == "winnable"
    assert coach.autoplay(rules, 1).status == "won"
    assert coach.hint(rules, rules.deal(1)).reason.endswith(" the board can still be cleared.")
    with pytest.raises(Illegal, match=r"^A six is no Ace, and sixes are rare\.$"):
        Game.replay(rules, 1).play("6C-AC")


def test_reasons_are_data_and_still_english_text():
    with pytest.raises(Illegal, match=r"^Those Jacks don't touch\.$") as refused:
        Game.replay(MONTE_CARLO, 1).play("JC-JD")
    reason = pickle.loads(pickle.dumps(refused.value)).reason
    assert (reason.code, reason.facts["ranks"]) == ("pair apart", "J")
    hint = coach.adviser(MONTE_CARLO).hint(MONTE_CARLO.deal(1))
    assert json.loads(json.dumps(hint)) == [hint.move, str(hint.reason)]
    assert hint.reason.startswith("Take this")
    assert THIRTEENS.unlike.format(one="a", other="b") == "The a and the b don't add up to 13."
    assert (name("QH"), plural("6"), RANK_NAMES["T"]) == ("Queen of hearts", "sixes", "ten")
    assert (pack.card_name("KS", "spanish"), pack.SIDE_BETS["plain"]) == (
        "rey of swords",
        ("not a face card", "face"),
    )
    assert house.Play is house.Draft
