"""Turning posted forms into table options, names and actions."""

import unicodedata

from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.engine.spanish_monte.house import PACES
from app.engine.spanish_monte.pack import PACK, SIDE_BETS
from app.engine.spanish_monte.table import LAYOUTS, MOST_SEATS, PURSES, Options
from app.web.forms import Form, choice, number

LONGEST_NAME = 20
ACTIONS = (
    *("sit", "start", "cut", "odds", "bet", "offer", "accept", "refill", "ready", "next"),
    *("back", "leave", "remove", "end", "again"),
)

_STAKES = range(1, 10_000)
_JOINER = "\u200d"  # holds emoji together


def options_in(form: Form) -> Options:
    usual = Options()
    return Options(
        pack=choice(form, "pack", ("spanish", "standard"), usual.pack),
        purse=number(form, "purse", PURSES, usual.purse),
        pace=choice(form, "pace", tuple(PACES), usual.pace),
        match=choice(form, "match", ("short", "full"), usual.match),
    )


def name_in(form: Form, *, optional: bool = False) -> str:
    """Without control characters, which could reorder or hide the text around the name."""
    spaced = " ".join(unicodedata.normalize("NFC", form.get("name", "")).split())
    kept = (c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf"))
    name = "".join(kept).strip(" " + _JOINER)
    if not (name or optional):
        raise Malformed(Phrase("no name"))
    if len(name) > LONGEST_NAME:
        raise Malformed(Phrase("name too long", most=LONGEST_NAME))
    return name


def action_in(form: Form, verb: str) -> str:
    """The engine's spelling of an action."""
    match verb:
        case "cut":
            return f"cut {number(form, 'at', range(1, len(PACK)), len(PACK) // 2)}"
        case "odds":
            to = form.get("to", "").replace(" ", "").removesuffix(":1")
            return f"odds {choice({'odds': to}, 'odds', ('1', '2', '3'))}"
        case "bet":
            return f"bet {choice(form, 'layout', LAYOUTS)} {number(form, 'stake', _STAKES)}"
        case "offer":
            stake = number(form, "stake", _STAKES)
            against = number(form, "against", _STAKES, stake)
            return f"offer {choice(form, 'kind', tuple(SIDE_BETS))} {stake} {against}"
        case "accept":
            return f"accept {number(form, 'seat', range(MOST_SEATS))}"
        case "remove":
            return f"remove {number(form, 'member', range(1, 10_000))}"
    return verb
