"""Finding a game's family."""

from typing import Any

from app.engine.building.rules import Building
from app.engine.rules import Rules
from app.engine.solitaire import Solitaire
from app.web.solitaire.building.family import BuildingFamily
from app.web.solitaire.family import Family
from app.web.solitaire.pairing.family import PairingFamily


def family_of(rules: Solitaire) -> Family[Any]:
    if isinstance(rules, Rules):
        return PairingFamily(rules)
    if isinstance(rules, Building):
        return BuildingFamily(rules)
    raise TypeError(f"{rules.name} neither pairs nor builds, and needs a family of its own")
