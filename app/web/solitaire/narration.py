"""A solitaire in words: what was just played, and what comes next."""

from app.engine.errors import Refusal
from app.engine.game import HINT, RESTART, Game, moves_in
from app.engine.moves import STOCK, UNDO, Move, cards_of
from app.engine.phrases import Phrase
from app.services.solitaire.playing import Mistake
from app.web.language.wording import Language
from app.web.solitaire.advice import pictured


def _cards(lang: Language, *moves: Move) -> str:
    return lang.listed([lang.the_cards[card] for move in moves for card in cards_of(move)])


def latest(lang: Language, game: Game, left: int, *, stuck: bool) -> str:
    said = []
    last = game.log[-1] if game.log else HINT
    if last == UNDO:
        said.append(lang.gettext("Taken back."))
    elif last == RESTART:
        said.append(lang.gettext("Started again."))
    elif last != HINT:
        moves = moves_in(game.line[-1].entry)
        if STOCK in moves:
            said.append(lang.gettext("Consolidated."))
        if any(map(cards_of, moves)):
            said.append(lang.gettext("Removed {cards}.", cards=_cards(lang, *moves)))
    said.append(lang.ngettext("{count} card left.", "{count} cards left.", left))
    if stuck:
        said.append(lang.gettext("No pair: press Consolidate."))
    return " ".join(said)


def back_at(mistake: Mistake) -> Phrase:
    move = mistake.move
    step = Phrase("lost by consolidating") if move == STOCK else Phrase("lost it", played=(move,))
    outcome = Phrase("look beyond hints" if mistake.was_unlucky else "find another way")
    return Phrase("advice", step=step, outcome=outcome)


def sequel(lang: Language, refusal: Refusal) -> str:
    code = getattr(refusal.reason, "code", "")
    if code == "game moved on":
        return lang.gettext("Here it is now.")
    return lang.gettext("Here is the deal.") if code == "record moved on" else ""


def caption(lang: Language, coming: Move, is_own: bool) -> str:
    """Under one position of a line of play. The player's own move must not read as advice."""
    _ = lang.gettext
    if not coming:
        return _("The end.")
    if coming == STOCK:
        return _("Then you consolidated.") if is_own else _("Next: consolidate.")
    return pictured(lang, Phrase("you went on" if is_own else "next", coming=(coming,)))
