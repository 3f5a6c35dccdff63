"""A program written against a release keeps working."""

import json
import pickle
import shutil
from itertools import combinations

import pytest

from app.engine.cards import RANK_NAMES, name, plural
from app.engine.deals import shuffled
from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.moves import cards_of, pair
from app.engine.nestor import Nestor
from app.engine.rules import Rules, View
from app.engine.spanish_monte import house, pack
from app.resources import TEMPLATES
from app.solver import coach
from tests.lines import MONTE_CARLO, THIRTEENS
from tests.markup import words
from tests.servers import Server

FIRST_RELEASE_S_TEMPLATE = """
{% from "macros/guide.html" import glossary, grid_words %}
{% set shape, consolidates, has_stock, blurb, picture, tip = "five", false, false, "", "", "" %}
{% macro place(view, draw, picked) %}
{{ draw(view, view.pile, 0, "cell", "row 1, column %d"|format(view.pile + 1), picked) }}
{% endmacro %}
{% macro guide() %}Mine {{ glossary(grid_words) }}{% endmacro %}
"""
WITH_MORE_GAMES = """
import pathlib, app.resources, app.engine.catalogue
from tests.engine.building import Building
from tests.engine.test_released_names import AllShowing
app.resources.TEMPLATES = pathlib.Path({!r})
app.engine.catalogue.GAMES.update({{"all-showing": AllShowing(), "building": Building()}})
"""


class AllShowing(Rules):
    """With only the four methods that the first release asked for, and sentences of its own."""

    slug = name = "all-showing"
    columns = 4
    unlike = "A {one} is no {other}, and {ranks} are rare."

    def legal(self, one, other):
        return one[0] == other[0]

    def deal(self, number):
        return tuple(card for card in shuffled(number) if card[0] in "A6")

    def moves(self, state):
        return [pair(one, other) for one, other in combinations(state, 2) if self.legal(one, other)]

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


def test_a_subclass_of_a_game_may_have_a_state_of_its_own():
    class Wrapped(Nestor):
        def deal(self, number):
            return (super().deal(number),)

        def moves(self, state):
            return super().moves(state[0])

        def apply(self, state, move):
            return (super().apply(state[0], move),)

        def view(self, state):
            return super().view(state[0])

        worth_trying = moves

    assert coach.hint(Wrapped(), Wrapped().deal(1)).move in Wrapped().moves(Wrapped().deal(1))


def test_a_game_s_template_of_the_first_release_still_serves(tmp_path, sqlite_url):
    shutil.copytree(TEMPLATES, tmp_path / "templates")
    (tmp_path / "templates/games/all-showing.html").write_text(FIRST_RELEASE_S_TEMPLATE)
    server = Server(sqlite_url, before=WITH_MORE_GAMES.format(str(tmp_path / "templates")))
    with server, server.client() as client:
        assert 'aria-label="Ace of clubs, row 1, column 4"' in client.get("/all-showing/1").text
        assert "Mine Words Grid" in words(client.get("/all-showing/rules"))


def test_reasons_are_data_and_still_english_text():
    with pytest.raises(Illegal, match=r"^Those Jacks don't touch\.$") as refused:
        Game.replay(MONTE_CARLO, 1).play("JC-JD")
    reason = pickle.loads(pickle.dumps(refused.value)).reason
    assert (reason.code, reason.facts["ranks"]) == ("pair apart", "J")
    hint = coach.adviser(MONTE_CARLO).hint(MONTE_CARLO.deal(1))
    assert json.loads(json.dumps(hint)) == [hint.move, str(hint.reason)]
    assert hint.reason.startswith("Take ")
    assert THIRTEENS.unlike.format(one="a", other="b") == "The a and the b don't add up to 13."
    assert (name("QH"), plural("6"), RANK_NAMES["T"]) == ("Queen of hearts", "sixes", "ten")
    assert (pack.card_name("KS", "spanish"), pack.SIDE_BETS["plain"]) == (
        "rey of swords",
        ("not a face card", "face"),
    )
    assert house.Play is house.Draft
