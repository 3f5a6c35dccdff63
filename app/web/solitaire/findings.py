"""What a review found, in words: a heading, and one board that is marked in up to three ways."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from app.engine.game import Game, moves_in
from app.engine.moves import HOME, Move, cards_of, ends, is_card
from app.engine.phrases import Phrase
from app.engine.stocks import Redeal
from app.solver.adviser import Comparison
from app.solver.close_calls import CloseCall, obvious_moves
from app.solver.general.hindsight import joined
from app.solver.review import Review, positions
from app.web.language.wording import Language
from app.web.solitaire.advice import pictured
from app.web.solitaire.chances import can_win, how_often
from app.web.solitaire.marks import Marked, better_play, moves_marked
from app.web.solitaire.narration import lost_by

_IN_VIEW = Phrase("the cards in view told")


class Side(NamedTuple):
    """One way to look at the finding: a position, its marks and its sentence."""

    name: str  # in the page's address, as `show`
    step: int
    marked: Marked
    sentence: str
    note: str = ""  # under the heading: mostly, whether anyone could have known
    label: str = ""  # on its tab, if there are other sides
    chance: str = ""  # under the label


class Finding(NamedTuple):
    heading: str
    sides: Sequence[Side]
    opens_on: str = ""  # a side's name; or else the first
    more: Sequence[str] = ()  # on request
    plan: Sequence[str] = ()  # likewise: each move of the better play, if its sentence skips some


def finding(lang: Language, review: Review, game: Game) -> Finding:
    """How the game was won or lost."""
    _, last, instead = lang.gettext, review.last_chance, review.instead
    if review.cause == "won":
        return _win(lang, review, game)
    if review.cause == "unwinnable deal":
        text = _("No way of playing it clears the board.")
        return Finding(_("This deal could never be won"), [Side("", 0, {}, text)])
    if last is None or instead is None:
        text = _("We can't tell if this deal could have been won.")
        return Finding(_("Too tangled to tell"), [Side("", 0, {}, text)])
    if instead.played:
        return _losing_move(lang, review, game, last, instead)
    heading, note = _("A win was still there"), _("You stopped with the board still winnable.")
    if review.cause == "unknown":
        heading, note = _("Too tangled to tell"), _when(lang, review, last + 1)
    elif game.resigned:  # it is not, in a game that a merge set aside
        note = _("You gave up with the board still winnable.")
    way = Side("", last, better_play(game.rules, instead), pictured(lang, instead.advice), note)
    return Finding(heading, [way], plan=_move_by_move(lang, game, instead.better))


def first_slip(lang: Language, review: Review, game: Game) -> Finding | None:
    """The first move that left cards behind, in a loss that was no plain mistake.

    Before a redeal, what the player could see matters more than what the redeal would bring.
    """
    if not review.left_cards_behind:
        return None
    for number, one in enumerate(review.rounds, 1):
        if one.lesson and one.slip is not None:
            heading = lang.gettext("Move {number} left cards behind", number=one.slip + 1)
            text = lang.ngettext(
                "In round {number}, {count} card could have gone home, and you got {got}.",
                "In round {number}, {count} cards could have gone home, and you got {got}.",
                one.most,
                number=number,
                got=one.got,
            )
            sides = _both_moves(lang, game, one.slip, one.lesson, _IN_VIEW)
            return Finding(heading, sides, "better", [text])
    return None


def _losing_move(
    lang: Language, review: Review, game: Game, step: int, instead: Comparison
) -> Finding:
    _, number = lang.gettext, step + 1
    heading = _("Move {number} was a mistake", number=number)
    yours, better = _both_moves(lang, game, step, instead, review.foresight)
    if not review.mistake:
        heading = _("Move {number} lost the win", number=number)
        if review.cause == "bad luck":
            heading = _("Bad luck at move {number}", number=number)
        yours = yours._replace(sentence=pictured(lang, lost_by(game.rules, instead.played[0])))
        better = better._replace(label=lang.pgettext("move", "Wins this time"))
    more: list[str] = [pictured(lang, it) for it in (review.coach, review.luck) if it]
    if review.chances:
        yours = yours._replace(chance=can_win(lang, review.chances[0]))
        better = better._replace(chance=can_win(lang, review.chances[1]))
        more.append(_what_chances_mean(lang, game))
    slips = [one.slip + 1 for one in review.rounds if one.slip is not None]
    if review.mistake and slips and slips[0] < number:
        more.append(_("Move {number} had already left cards behind.", number=slips[0]))
    more += _by_preference(lang, game, number)
    plan = _move_by_move(lang, game, instead.better)
    return Finding(heading, [yours, better], "better", more, plan)


def _move_by_move(lang: Language, game: Game, plan: Sequence[Move]) -> list[str]:
    if len(plan) < 2 or any(map(cards_of, plan)):  # a sentence names every pair
        return []
    said: list[str] = []
    for move, same in groupby(plan):
        turns = len(list(same))
        step = Phrase("turn so often", count=turns) if turns > 1 else game.rules.instruction(move)
        said.append(pictured(lang, step))
    return said


def _both_moves(
    lang: Language, game: Game, step: int, instead: Comparison, foresight: Phrase | None
) -> list[Side]:
    rules, played, note = game.rules, instead.played[0], lang.say(foresight or "")
    fault = pictured(lang, instead.fault or lost_by(rules, played))
    yours = Side("yours", step, moves_marked(played=played), fault, note)
    if instead.fault and foresight == _IN_VIEW:  # the page opens on this side, so say what told
        note = pictured(lang, joined(Phrase("could have known"), instead.fault))
    better = Side("better", step, better_play(rules, instead), pictured(lang, instead.advice), note)
    return [
        yours._replace(label=lang.pgettext("move", "Yours")),
        better._replace(label=lang.pgettext("move", "Better")),
    ]


def _what_chances_mean(lang: Language, game: Game) -> str:
    if isinstance(game.rules.stock, Redeal):
        return lang.gettext("Chances are for someone who follows the hints from then on.")
    return lang.gettext(
        "Chances are for someone who always picks the right move from then on, "
        "however the hidden cards might lie."
    )


def _when(lang: Language, review: Review, first: int) -> str:
    """All that is known without a cause: when the win was lost, at the earliest and the latest."""
    if "unwinnable" not in review.verdicts:
        return lang.gettext(
            "You could still win before move {number}. We can't tell after that.", number=first
        )
    last = review.verdicts.index("unwinnable")
    return lang.gettext(
        "The win was lost between moves {first} and {last}.", first=first, last=last
    )


def _win(lang: Language, review: Review, game: Game) -> Finding:
    _, calls = lang.gettext, review.close_calls
    if not calls:
        text = _(
            "We found no turning point: no trap that you avoided, and no great stroke of luck."
        )
        played = zip(game.moves, positions(game.rules, game.deal, game.moves), strict=False)
        if all(move in obvious_moves(game.rules, table) for move, table in played):
            text = _("You always made an obvious move, and on this deal that was enough.")
        return Finding(_("You won"), [Side("", 0, {}, text)])
    sides = [_close_call(lang, game, call) for call in calls]
    heading = _("You won, with {count} turning points", count=len(calls))
    if len(calls) == 1:
        heading = _("You won, with a turning point at move {number}", number=calls[0].step + 1)
    more = [_what_chances_mean(lang, game)] if any(call.chance for call in calls) else []
    return Finding(heading, sides, more=more)


def _close_call(lang: Language, game: Game, call: CloseCall) -> Side:
    _, played, number = lang.gettext, game.moves[call.step], call.step + 1
    did = Phrase("took", take=(played,)) if cards_of(played) else game.rules.report(played)
    label = _("Move {number}", number=number)
    if call.chance:
        luck = _(
            "Then you were lucky: that move can win {how_often}.",
            how_often=how_often(lang, call.chance),
        )
        text = pictured(lang, did) + " " + luck
        return Side("luck", call.step, moves_marked(next=played), text, label=label)
    text = pictured(lang, joined(_trap(call.trap), did))
    marked = moves_marked(played=call.trap) | moves_marked(advised=played)
    return Side(f"move-{number}", call.step, marked, text, label=label)


def _trap(move: Move) -> Phrase:
    if cards_of(move):
        return Phrase("taking was a trap", played=(move,))
    card, target = ends(move)
    if is_card(target):
        return Phrase("putting was a trap", moved=card, onto=target)
    codes = {HOME: "sending was a trap", "waste": "playing was a trap"}
    return Phrase(codes.get(target, "moving was a trap"), moved=card[:2])


def _by_preference(lang: Language, game: Game, number: int) -> list[str]:
    entries = (moves_in(step.entry) for step in game.line[1:])
    played_itself = [turn > 0 for moves in entries for turn in range(len(moves))][number - 1]
    if not played_itself:
        return []
    if game.rules.foundations:
        return [lang.gettext("“Send safe cards home” made this move. It is in the preferences.")]
    return [lang.gettext("“Remove Kings at once” made this move. It is in the preferences.")]
