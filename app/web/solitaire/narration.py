"""A solitaire in words: what was just played, and what a review found."""

from typing import NamedTuple

from app.engine.errors import Refusal
from app.engine.game import HINT, RESTART, Game, moves_in
from app.engine.moves import STOCK, UNDO, Move, cards_of
from app.solver.review import Review
from app.web.language.wording import Language


class Finding(NamedTuple):
    heading: str
    text: str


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


def hinted(lang: Language, move: Move) -> str:
    if move == STOCK:
        return lang.gettext("Hint: press Consolidate.")
    return lang.gettext("Hint: {cards}.", cards=_cards(lang, move))


def sequel(lang: Language, refusal: Refusal) -> str:
    code = getattr(refusal.reason, "code", "")
    if code == "game moved on":
        return lang.gettext("Here it is now.")
    return lang.gettext("Here is the deal.") if code == "record moved on" else ""


def caption(lang: Language, coming: Move, stock: int) -> str:
    """Under one position of a line of play."""
    if not coming:
        text = lang.gettext("The end.")
    elif coming == STOCK:
        text = lang.gettext("Next: consolidate.")
    else:
        text = lang.gettext("Next: remove {cards}.", cards=_cards(lang, coming))
    return text + " " + lang.gettext("{count} in the stock.", count=stock) if stock else text


def finding(lang: Language, review: Review, game: Game) -> Finding:
    _, losing_move = lang.gettext, (review.last_chance or 0) + 1
    if review.better:
        text = _("The coach would consolidate instead.")
        if review.better.move != STOCK:
            cards = _cards(lang, review.better.move)
            text = _("The coach would remove {cards} instead.", cards=cards)
        return Finding(_("Move {number} was a mistake", number=losing_move), text)
    match review.cause:
        case "won":
            text = lang.ngettext(
                "You kept the win in hand for {count} move.",
                "You kept the win in hand for all {count} moves.",
                len(game.moves),
            )
            return Finding(_("You won"), text)
        case "bad luck":
            text = _(
                "It lost the game, but without seeing the stock the coach had no clear way to "
                "save it."
            )
            return Finding(_("Bad luck at move {number}", number=losing_move), text)
        case "unwinnable deal":
            text = _("No way of playing it clears the board.")
            return Finding(_("This deal could never be won"), text)
        case "gave up":
            text = _("You gave up with the board still winnable.")
            if not game.resigned:  # as in a game that a merge set aside
                text = _("You stopped with the board still winnable.")
            return Finding(_("A win was still there"), text)
    text = _("The search ran out before it could tell where this game was lost.")
    return Finding(_("Too tangled to tell"), text)
