"""The coach's sentences, with their cards drawn in them; and a hint as the table gives it."""

from typing import NamedTuple

from markupsafe import Markup, escape

from app.engine.cards import printed
from app.engine.moves import Move
from app.engine.phrases import Phrase, named
from app.engine.solitaire import Solitaire
from app.locales.english import ENGLISH
from app.solver.answers import Hint
from app.web.language.wording import Language

# The variation selector keeps a phone from drawing a suit as an emoji.
_PIPS = {"C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"}
_CHIP = Markup('<span class="chip {} {}" data-face="{}" aria-hidden="true"></span>')
_CHIPS = Markup('<span class="chips">{}<span class="spoken">{}</span></span>')
_ROLES = ("take", "leave", "meet", "played")


class Advice(NamedTuple):
    steps: dict[Move, Markup]  # a short line for each move of the plan. One shows at a time
    why: list[tuple[str, Markup]]  # on request: each sentence, after the mark that it explains
    spoken: str


def advice_of(lang: Language, rules: Solitaire, hint: Hint) -> Advice:
    reason, is_round = hint.reason, rules.stock.kind == "consolidate"
    steps = {move: rules.instruction(move) for move in hint.plan}
    why = []
    if reason.code == "advice":
        why = [("take", reason.facts["step"])] if len(hint.plan) > 1 else []
        why.append(("meet" if hint.meets else "", reason.facts["outcome"]))
        why += [("leave" if is_round else "", aside) for aside in hint.asides]
    elif reason.code == "hopeless":
        steps = {move: Phrase("hopeless", step=step) for move, step in steps.items()}
    else:
        steps = {hint.move: reason}
    if why and hint.passes_over:
        leave = Phrase("leave for now", leave=hint.passes_over)
        steps = {move: Phrase("advice", step=step, outcome=leave) for move, step in steps.items()}
    return Advice(
        {move: pictured(lang, step) for move, step in steps.items()},
        [(mark, pictured(lang, sentence)) for mark, sentence in why],
        lang.gettext("Hint: {advice}", advice=steps[hint.move]),
    )


def pictured(lang: Language, phrase: Phrase, role: str = "") -> Markup:
    """Each card is a small picture, coloured like its mark, with a spoken name."""
    if not phrase.facts:
        return escape(lang.say(phrase))
    if phrase.code == "the card":
        return _CHIPS.format(_face(phrase, role), lang.say(phrase))
    if phrase.code == "with":
        faces = _face(phrase.facts["first"], role) + _face(phrase.facts["rest"], role)
        return _CHIPS.format(faces, lang.say(phrase))
    parts = {
        key: pictured(lang, part, key if key in _ROLES else role) if _has_cards(part) else part
        for key, part in named(phrase.facts).items()
    }
    text = lang.translation(ENGLISH[phrase.code], phrase.facts.get("count", 0))
    return Markup(lang.fill(text, parts, escape))


def _face(the_card: Phrase, role: str) -> Markup:
    card = the_card.facts["card"]
    return _CHIP.format(card[1], role, printed(card[0]) + _PIPS[card[1]])


def _has_cards(part: object) -> bool:
    return isinstance(part, Phrase) and (
        part.code == "the card" or any(map(_has_cards, named(part.facts).values()))
    )
