"""The line under an exercise's board."""

from app.engine.game import HINT
from app.engine.moves import STOCK
from app.services.learning.kinds import LESSON, PUZZLE
from app.services.learning.solving import OpenExercise
from app.services.solitaire.playing import is_full
from app.web.language.wording import Language


def is_dead_end(found: OpenExercise) -> bool:
    """A puzzle's first round is judged whole, so that trying each pair in turn tells nothing."""
    game = found.opened.game
    has_consolidated = STOCK in game.moves or any(step.entry == STOCK for step in game.undone)
    is_judged = found.saved.kind == LESSON or has_consolidated or game.log[-1:] == (HINT,)
    return is_judged and found.opened.verdict == "unwinnable"


def prompt(lang: Language, found: OpenExercise) -> str:
    """Empty where the board's own line should stand: a refusal, a hint, an ending."""
    _, opened, saved = lang.gettext, found.opened, found.saved
    game, is_lesson = opened.game, saved.kind == LESSON
    if opened.refusal or not game.legal or is_full(game):
        return ""
    if is_dead_end(found):
        return _("No win is left from here.")
    if game.log[-1:] == (HINT,) or (opened.hint and not is_lesson):
        return ""
    if not game.moves:
        return _task(lang, saved.kind, game.deal)
    is_first_round = game.moves[-1] == STOCK and game.moves.count(STOCK) == 1
    if opened.verdict == "winnable" and is_first_round and not is_lesson:
        return _("That keeps the win. Now clear the board.")
    return ""


def _task(lang: Language, kind: str, number: int) -> str:
    _ = lang.gettext
    if kind == LESSON:
        return (
            _("Pick two touching cards with the same number or letter."),
            _("The Jacks don't touch yet. Take the fives, then consolidate to close the gap."),
            _("Taking both pairs would lose. Leave the Aces, take the sixes, then consolidate."),
        )[number - 1]
    if kind == PUZZLE:
        return _("Taking every pair loses. Choose which to take before you consolidate.")
    return _("Your game went wrong here. Find another way, and clear the board.")
