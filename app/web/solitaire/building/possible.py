"""What the script is told of a game that builds, for while it is ahead of the server."""

from typing import Any

from app.engine.building.foundations import FOUNDATION, VALUE
from app.engine.building.rules import Building
from app.engine.cards import PACK
from app.web.language.wording import Language
from app.web.solitaire.advice import face_of


def possible_moves(rules: Building[Any]) -> dict[str, Any]:
    """It is the same for every deal."""
    return {
        "cards": {
            card: {
                "goesOn": rules.goes_on[card],
                "fills": card in rules.fillers,
                "foundation": FOUNDATION[card],
                "follows": VALUE[card] - 1,  # so many cards on its foundation
                "safeAfter": rules.safe_after[card],
                "face": face_of(card),
            }
            for card in PACK
        },
        "movesRuns": rules.moves_runs,
        "takesBack": rules.takes_back,
        "draw": rules.draw,
        "hasDeadEnds": type(rules).is_dead_end is not Building.is_dead_end,
        "wasteIsSafe": rules.draw == 1,
    }


def refusals(lang: Language, rules: Building[Any]) -> dict[str, str]:
    lessons = {f"lesson {card}": rules.lesson(card) for card in PACK}
    limits = {f"limit {name}": why for name, why in rules.limits().items()}
    return {code: lang.say(why) for code, why in (lessons | limits).items()}
