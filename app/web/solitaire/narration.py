"""A solitaire in words: what was just played, and what comes next."""

from typing import Any

from app.engine.errors import Refusal
from app.engine.game import HINT, RESTART, Game, kind_of
from app.engine.moves import UNDO, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services.solitaire.playing import Mistake
from app.web.language.wording import Language
from app.web.solitaire.families import family_of
from app.web.solitaire.family import Family


def latest(lang: Language, game: Game, left: int, *, stuck: bool) -> str:
    said, family = [], family_of(game.rules)
    last = kind_of(game.log[-1]) if game.log else HINT
    if last == UNDO:
        said.append(lang.gettext("Taken back."))
    elif last == RESTART:
        said.append(lang.gettext("Started again."))
    elif last != HINT:
        said += family.narrate(lang, game)
    said.append(lang.ngettext("{count} card left.", "{count} cards left.", left))
    if stuck:
        said.append(family.prompt(lang))
    return " ".join(said)


def back_at(family: Family[Any], mistake: Mistake) -> Phrase:
    outcome = family.beyond_hints() if mistake.was_unlucky else Phrase("find another way")
    return Phrase("advice", step=family.lost_by(mistake.move), outcome=outcome)


def sequel(lang: Language, refusal: Refusal) -> str:
    code = refusal.reason.code
    if code == "game moved on":
        return lang.gettext("Here it is now.")
    if code == "busy":
        return lang.gettext("Please ask again in a moment.")
    return lang.gettext("Here is the deal.") if code == "record moved on" else ""


def caption(lang: Language, rules: Solitaire, coming: Move, is_own: bool) -> str:
    return family_of(rules).caption(lang, coming, is_own) if coming else lang.gettext("The end.")
