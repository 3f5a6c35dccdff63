"""A phrase is a value, and reads as English."""

import pickle
from dataclasses import FrozenInstanceError

import pytest

from app.engine.cards import name
from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.phrases import Phrase
from app.engine.spanish_monte import pack
from app.solver import coach
from tests.lines import MONTE_CARLO


def test_phrases_are_equal_by_code_and_facts():
    covered = Phrase("covered", card="7H")
    assert {covered} == {Phrase("covered", card="7H")}
    assert covered not in (Phrase("covered", card="8H"), Phrase("not showing", card="7H"))
    assert covered != str(covered)
    with pytest.raises(FrozenInstanceError):
        covered.code = "not showing"


def test_a_refusal_reads_as_english_and_survives_pickling():
    with pytest.raises(Illegal, match=r"^Those Jacks don't touch\.$") as refused:
        Game.replay(MONTE_CARLO, 1).play("JC-JD")
    reason = pickle.loads(pickle.dumps(refused.value)).reason
    assert (reason.code, reason.facts["ranks"]) == ("pair apart", "J")


def test_hints_and_names_read_as_english():
    assert str(coach.hint(MONTE_CARLO, MONTE_CARLO.deal(1)).reason).startswith("Take ")
    assert str(name("QH")) == "Queen of hearts"
    assert str(pack.card_name("KS", "spanish")) == "rey of swords"
