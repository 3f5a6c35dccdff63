"""What a review found, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine.game import Game, moves_in
from app.engine.phrases import Phrase
from app.solver.review import Review
from app.web.language.wording import Language
from app.web.solitaire.advice import pictured
from app.web.solitaire.narration import lost_by


class Finding(NamedTuple):
    heading: str
    sentences: Sequence[str]  # the first stands by the board, and the others come on request
    yours: str = ""  # after a mistake, in place of the first: the move that lost
    slip: int | None = None  # the moves before the one that it is about, if that did not lose


def finding(lang: Language, review: Review, game: Game) -> Finding:
    _, losing_move = lang.gettext, (review.last_chance or 0) + 1
    if review.mistake:
        fault = review.mistake.fault or lost_by(game.rules, review.mistake.played[0])
        yours = pictured(lang, fault)
        sentences = [
            pictured(lang, review.mistake.advice),
            *_by_preference(lang, game, losing_move),
        ]
        slips = [one.slip + 1 for one in review.rounds if one.slip is not None]
        if slips and slips[0] < losing_move:
            sentences.append(_("Move {number} had already left cards behind.", number=slips[0]))
        return Finding(_("Move {number} was a mistake", number=losing_move), sentences, yours)
    if review.cause in ("bad luck", "unknown") and (slipped := _slip(lang, review, game)):
        return slipped
    match review.cause:
        case "won":
            heading = _("You won")
            text = lang.ngettext(
                "You kept the win in hand for {count} move.",
                "You kept the win in hand for all {count} moves.",
                len(game.moves),
            )
        case "bad luck":
            heading = _("Bad luck at move {number}", number=losing_move)
            sentences = [pictured(lang, why) for why in (review.excuse, review.luck) if why]
            return Finding(heading, sentences + _by_preference(lang, game, losing_move))
        case "unwinnable deal":
            heading = _("This deal could never be won")
            text = _("No way of playing it clears the board.")
        case "gave up":
            heading, text = (
                _("A win was still there"),
                _("You stopped with the board still winnable."),
            )
            if game.resigned:  # it is not, in a game that a merge set aside
                text = _("You gave up with the board still winnable.")
        case _:
            return _unknown(lang, review, game)
    return Finding(heading, [text])


def _unknown(lang: Language, review: Review, game: Game) -> Finding:
    """All that is known without a cause: where the win was lost, at the latest and the earliest."""
    _, last = lang.gettext, review.last_chance
    heading = _("Too tangled to tell")
    if last is None:
        text = _("The search ran out before it could tell why this game was lost.")
        return Finding(heading, [text])
    first = last + 1
    if "unwinnable" not in review.verdicts:
        text = _(
            "You could still win before move {number}. We can't tell after that.", number=first
        )
    elif (latest := review.verdicts.index("unwinnable")) > first:
        text = _("The win was lost between moves {first} and {last}.", first=first, last=latest)
    else:
        text = _("Move {number} lost the win. We can't tell if that was bad luck.", number=first)
    way = Phrase("one win begins", step=game.rules.instruction(review.win[0]))
    return Finding(heading, [text, pictured(lang, way)])


def _slip(lang: Language, review: Review, game: Game) -> Finding | None:
    """Before a redeal, what the player could see matters more than what the redeal would bring."""
    for number, (_, got, most, slip, _) in enumerate(review.rounds, 1):
        if slip is not None and slip < len(game.moves):
            heading = lang.gettext("Move {number} left cards behind", number=slip + 1)
            text = lang.ngettext(
                "In round {number}, {count} card could have gone home, and you got {got}.",
                "In round {number}, {count} cards could have gone home, and you got {got}.",
                most,
                number=number,
                got=got,
            )
            luck = review.luck
            if not luck:
                return Finding(heading, [text], slip=slip)
            if luck.code == "needed no luck":
                return Finding(heading, [text, pictured(lang, luck)], slip=slip)
            # Any other luck is about a later move.
            coach = lang.gettext("The coach loses this deal too: a win takes a lucky redeal.")
            return Finding(heading, [text, coach], slip=slip)
    return None


def _by_preference(lang: Language, game: Game, number: int) -> list[str]:
    entries = (moves_in(step.entry) for step in game.line[1:])
    played_itself = [turn > 0 for moves in entries for turn in range(len(moves))][number - 1]
    if not played_itself:
        return []
    if game.rules.foundations:
        return [lang.gettext("“Send safe cards home” made this move. It is in the preferences.")]
    return [lang.gettext("“Remove Kings at once” made this move. It is in the preferences.")]
