"""How a game ended, in words: for its player, and for them to share."""

from datetime import date
from typing import NamedTuple

from app.services.solitaire.playing import OpenDeal
from app.services.solitaire.results import aids_in
from app.web.language.wording import Language, clock
from app.web.solitaire.results import emoji_line, help_in, result_line


class Ending(NamedTuple):
    heading: str
    spoken: str  # the heading as a sentence
    summary: str  # the moves, the time and any cards left
    note: str
    outlook: str = ""  # after a loss: whether it is final, if there is anything to say of that
    boast: str = ""  # a line to share, which gives nothing away
    is_pending: bool = False  # the coach has yet to say whether it can be rescued, or from where


def ending_of(
    lang: Language, opened: OpenDeal, day: date | None, *, offers_rescue: bool, has_rivals: bool
) -> Ending:
    """`day` if the deal is a daily. With rivals, clearing the board is not yet winning."""
    _, game = lang.gettext, opened.game
    if opened.saved is None:
        summary = _("Nothing can be played in this deal.")
        return Ending(_("No first move"), _("No first move."), summary, _("It doesn't count."))
    left, is_practice = game.rules.cards_left(game.state), opened.standing == "practice"
    score = lang.ngettext("{count} move", "{count} moves", len(game.moves))
    if not is_practice:
        score = _("{moves} in {time}", moves=score, time=clock(opened.saved.seconds))
    is_dead_end = not game.resigned and game.rules.is_dead_end(game.state)
    heading, spoken, summary = _("You won!"), _("You won."), f"{score}."
    if has_rivals:
        heading = spoken = _("Board cleared!")
    if left:
        heading, spoken = _("No moves left"), _("No moves left.")
        if is_dead_end:
            heading, spoken = _("No useful moves left"), _("No useful moves left.")
        if game.resigned:
            heading, spoken = _("You gave up"), _("You gave up.")
        summary = lang.ngettext(
            "{score}, {count} card left.", "{score}, {count} cards left.", left, score=score
        )
    notes = []
    if is_dead_end and game.rules.piles_of("waste"):
        notes.append(
            _("No series of moves can turn a card up, play one from the waste or get more home.")
        )
    elif is_dead_end:
        notes.append(_("No series of moves can turn a card up or get more home."))
    if game.rules.counts_runs and max(game.runs) > 1:
        notes.append(_("Your longest run was {count} cards.", count=max(game.runs)))
    if is_practice and not left:
        notes.append(_("This was practice: your figures stay as they were."))
    if used := help_in(lang, game):
        notes.append(_("Help used: {help}.", help=used))
    elif not (left or is_practice):
        notes.append(
            _("No undo, no hints.") if has_rivals else _("A clean win: no undo, no hints.")
        )
    outlook = _outlook(lang, opened, day, offers_rescue=offers_rescue) if left else ""
    boast = _daily_boast(lang, opened, left, day) if day else _boast(lang, opened, left, score)
    return Ending(heading, spoken, summary, " ".join(notes), outlook, boast, opened.coach_is_late)


def _outlook(lang: Language, opened: OpenDeal, day: date | None, *, offers_rescue: bool) -> str:
    _ = lang.gettext
    if opened.standing == "practice":
        return _("This was practice: your figures stay as they were.")
    if opened.verdict == "unwinnable":
        return _("No way of playing this deal clears the board.")
    if not offers_rescue:
        return ""
    if day:
        return _("Clear the board before you finish another game, and it becomes a win.")
    if opened.mistake:
        return _("Go back and clear the board, and it becomes a win.")
    return _("If you undo and clear the board, it becomes a win.")


def _boast(lang: Language, opened: OpenDeal, left: int, score: str) -> str:
    _, game = lang.gettext, opened.game
    facts = {"game": lang.name(game.rules), "deal": str(game.deal), "score": score}
    if left:
        return lang.ngettext(
            "{game} deal {deal} beat me with {count} card left. Can you clear it?",
            "{game} deal {deal} beat me with {count} cards left. Can you clear it?",
            left,
            **facts,
        )
    if opened.standing == "practice":
        return _("I cleared {game} deal {deal} in practice. Your turn!", **facts)
    if used := help_in(lang, game):
        return _(
            "I cleared {game} deal {deal}: {score}, with {help}. Your turn!", help=used, **facts
        )
    return _("I cleared {game} deal {deal}: {score}, no undo or hints. Your turn!", **facts)


def _daily_boast(lang: Language, opened: OpenDeal, left: int, day: date) -> str:
    game = opened.game
    result = result_line(lang, left, aids_in(game.log), len(game.moves))
    if opened.standing == "practice":
        result = lang.gettext("In practice: {result}", result=result)
    return "\n".join((lang.daily_title(game.rules, day), emoji_line(game), result))
