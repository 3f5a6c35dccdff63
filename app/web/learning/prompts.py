"""The line under an exercise's board."""

from app.engine.game import HINT, Game
from app.engine.moves import STOCK
from app.engine.phrases import Phrase
from app.engine.stocks import Consolidate
from app.services.learning.kinds import LESSON, PUZZLE
from app.services.learning.solving import OpenExercise
from app.solver.general.steps import commitments
from app.web.language.wording import Language
from app.web.solitaire.advice import pictured
from app.web.solitaire.board import Board
from app.web.solitaire.narration import lost_by


def is_dead_end(found: OpenExercise) -> bool:
    """Whether to say that no win is left.

    A puzzle's first round is judged whole, so that trying each pair in turn tells nothing.
    """
    game = found.opened.game
    has_rounds = isinstance(game.rules.stock, Consolidate) and found.saved.kind != LESSON
    has_consolidated = STOCK in game.moves or any(step.entry == STOCK for step in game.undone)
    is_judged = not has_rounds or has_consolidated or game.log[-1:] == (HINT,)
    return is_judged and found.opened.verdict == "unwinnable"


def put_into_words(lang: Language, found: OpenExercise, board: Board) -> None:
    """Replace a deal's line, and what a screen reader is told, where an exercise has its own."""
    opened, game = found.opened, found.opened.game
    if opened.refusal or board.can_finish:
        return
    if not game.legal:
        board.said = _last_words(lang, game)
    elif board.is_full:
        return
    elif opened.mistake and not (opened.hint or found.hint_failed):
        lost = lost_by(game.rules, opened.mistake.move)
        task = Phrase("advice", step=lost, outcome=Phrase("clear it another way"))
        board.message, board.said = pictured(lang, task), lang.say(task)
    elif line := _prompt(lang, found):
        is_all = opened.hint or opened.mistake
        board.message, board.said = line, line if is_all else f"{board.said} {line}"


def _prompt(lang: Language, found: OpenExercise) -> str:
    """Empty where the board's own line should stand, as a hint does."""
    _, opened, saved = lang.gettext, found.opened, found.saved
    game, is_lesson = opened.game, saved.kind == LESSON
    if is_dead_end(found):
        return _("No win is left from here.")
    if found.hint_failed:
        return _("The coach can't find a win from here.")
    if game.log[-1:] == (HINT,) or (opened.hint and not is_lesson):
        return ""
    if not game.moves:
        return _task(lang, saved.kind, game.deal)
    if is_lesson or not _has_just_chosen(game):
        return ""
    if opened.verdict == "winnable":
        return _("That keeps the win. Now clear the board.")
    return _("The coach can't tell yet if that wins. Play on.")


def _last_words(lang: Language, game: Game) -> str:
    """What a screen reader is told once the exercise has ended."""
    _ = lang.gettext
    if game.status == "won":
        return _("Board cleared!")
    return _("No useful moves left.") if game.rules.moves(game.state) else _("No moves left.")


def _has_just_chosen(game: Game) -> bool:
    """Whether the last move answered the puzzle's first question.

    That is its first consolidation; or else any move up to the first that can't be taken back,
    apart from idly turning the stock.
    """
    rules, moves = game.rules, game.moves
    if isinstance(rules.stock, Consolidate):
        return moves[-1] == STOCK and moves.count(STOCK) == 1
    start, before, now = (commitments(rules, game.line[index].state) for index in (0, -2, -1))
    return start == before and (moves[-1] != STOCK or now != before)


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
