"""The board as templates see it. It is built from the masked view, never from the state."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.engine.cards import PACK, Card
from app.engine.game import HINT, Status
from app.engine.moves import STOCK, Move
from app.engine.solitaire import Solitaire
from app.services.preferences import Preferences
from app.services.solitaire.playing import OpenDeal, is_full, too_long
from app.services.solitaire.results import Standing
from app.services.solitaire.surroundings import Surroundings
from app.web.challenges.scoreboard import Scoreboard
from app.web.context import deal_path
from app.web.language.wording import Language
from app.web.solitaire import narration
from app.web.solitaire.advice import mark_hint, pictured
from app.web.solitaire.ending import Ending, ending_of
from app.web.solitaire.families import family_of
from app.web.solitaire.family import Marks, Tally, mark


@dataclass(slots=True)
class Board:
    rules: Solitaire
    family: str
    deal: int
    path: str
    version: int
    status: Status
    standing: Standing
    cards: Any  # as the family lays them out
    stock: int
    left: int  # cards, the stock's included
    steps: tuple[int, int]  # how many moves undo can take back, and redo can play again
    resigned: bool
    after_hint: bool  # so the version before this one had the same cards
    has_hint: bool  # one that the player asked for, whole or what is left of it
    is_full: bool  # it takes no more actions
    offers_rescue: bool
    offers_restart: bool
    signed_out: bool
    stuck: bool  # only the stock can be played
    doubtful: bool
    message: str  # a refusal, or a hint's reason
    sequel: str  # to a refusal, for a player who can see this board
    refused: bool
    said: str  # for screen readers
    ending: Ending | None
    around: Surroundings | None  # these two are left out of a move's reply until the game ends
    challenge: Scoreboard | None
    level: str | None
    is_first: bool
    clock: tuple[float, float] | None  # seconds played, and since the last move
    plan: tuple[Move, ...]  # the coach's, after a hint
    mistake: int | None  # the moves before it, if going back there can rescue the game
    preferences: Preferences
    tracker: Sequence[Tally]
    picked: Card  # the card in hand, when there is no script to remember it


def board_of(
    lang: Language, opened: OpenDeal, around: Surroundings | None, picked: Card = ""
) -> Board:
    game, chosen, hint, refusal = opened.game, opened.preferences, opened.hint, opened.refusal
    rules, family, legal = game.rules, family_of(game.rules), game.legal
    marks: dict[Card, Marks] = {}
    if hint:
        mark_hint(family, marks, hint)
    mistake = opened.mistake if legal and not hint else None
    if mistake:
        mark(marks, family.cards_of(mistake.move), "played")
    full = is_full(game)
    if full:
        mark(marks, PACK, "disabled")
    cards, stock, left, tracker, picked = family.in_play(opened, marks, picked)
    stuck = legal == [STOCK] and not full
    # A rescue is offered only if it is known to be possible.
    offers_rescue = opened.can_rescue and opened.verdict == "winnable"
    ending = None
    if around and not legal:
        ending = ending_of(lang, opened, around.day, offers_rescue=offers_rescue)
    message = sequel = ""
    if refusal:
        message, sequel = lang.say(refusal.reason), narration.sequel(lang, refusal)
        said = f"{message} {sequel}"
    elif full and legal:
        message = said = lang.say(too_long())
    elif hint:
        message = pictured(lang, hint.reason)
        said = lang.gettext("Hint: {advice}", advice=hint.reason)
    elif mistake:
        lost = narration.back_at(family, mistake)
        message, said = pictured(lang, lost), lang.say(lost)
    elif ending and around:
        said = " ".join((ending.spoken, ending.summary, ending.note, *map(lang.say, around.cheers)))
    else:
        said = narration.latest(lang, game, left, stuck=stuck)
    return Board(
        rules=rules,
        family=family.name,
        deal=game.deal,
        path=deal_path(rules, game.deal),
        version=game.version,
        status="playing" if legal else game.status,
        standing=opened.standing,
        cards=cards,
        stock=stock,
        left=left,
        steps=(len(game.line) - 1, len(game.undone)),
        resigned=game.resigned,
        after_hint=game.log[-1:] == (HINT,),
        has_hint=hint is not None and HINT in game.log,
        is_full=full,
        offers_rescue=offers_rescue,
        offers_restart=bool(opened.saved and left)
        and opened.verdict != "unwinnable"
        and not (chosen.classic or full),
        signed_out=opened.signed_out,
        stuck=stuck,
        doubtful=opened.level == "" and not game.log,
        message=message,
        sequel=sequel,
        refused=refusal is not None,
        said=said.strip(),
        ending=ending,
        around=around,
        challenge=Scoreboard(lang, around.challenge) if around and around.challenge else None,
        level=opened.level,
        is_first=opened.is_first,
        clock=_clock(opened) if chosen.clock else None,
        plan=hint.plan if hint else (),
        mistake=opened.mistake.step if opened.mistake and offers_rescue else None,
        preferences=chosen,
        tracker=tracker,
        picked=picked,
    )


def _clock(opened: OpenDeal) -> tuple[float, float]:
    saved = opened.saved
    return (round(saved.seconds, 1), round(time.time() - saved.played_at, 1)) if saved else (0, 0)
