"""The board as templates see it. It is built from the masked view, never from the state."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.cards import RANKS, Card, name
from app.engine.figures import Figures
from app.engine.game import HINT, RESTART, Game, Status, moves_in
from app.engine.moves import REDO, STOCK, UNDO, Move, cards_of
from app.engine.rules import AnyRules, View
from app.services.daily import Daily
from app.services.play import Sitting
from app.services.preferences import Preferences
from app.services.results import Standing
from app.solver.answers import Hint, Verdict
from app.web.context import deal_path
from app.web.words import clock, count


class CardView(NamedTuple):
    card: Card
    pile: int
    depth: int  # cards beneath it
    under: Card  # the card that covers it, if any
    wants: str  # the rank that it pairs with
    partners: str  # the cards that it may leave with now
    lone: bool  # it may leave by itself
    meets: bool  # it would touch a partner after consolidating; in a review, it goes next
    hinted: bool


# A rank, how many of it are showing, and how many are unseen.
Tally = tuple[str, int, int]


class Ending(NamedTuple):
    heading: str
    summary: str
    note: str
    boast: str = ""  # a line to share, which gives nothing away
    offers_retry: bool = False


@dataclass(slots=True)
class Board:
    rules: AnyRules
    deal: int
    path: str
    version: int
    status: Status
    standing: Standing
    cards: list[CardView]
    stock: int
    can: list[str]  # which of stock, undo and redo would be accepted
    steps: tuple[int, int]  # how many moves undo can take back, and redo can play again
    resigned: bool
    after_hint: bool  # so the version before this one had the same cards
    offers_rescue: bool
    signed_out: bool
    stuck: bool  # only the stock can be played
    message: str
    refused: bool
    said: str  # for screen readers
    ending: Ending | None
    figures: Figures | None
    daily: Daily | None
    hint: Move
    preferences: Preferences
    tracker: list[Tally]
    picked: Card = ""  # the first card of a pair, when there is no script to remember it
    doubtful: bool = False  # a fresh deal that a quick search did not win


def card_views(
    rules: AnyRules,
    piles: tuple[tuple[Card, ...], ...],
    legal: list[Move],
    meeting: Container[Card],
    hinted: Container[Card],
) -> list[CardView]:
    partners: dict[Card, str] = {}
    for move in legal:
        one, _, other = move.partition("-")
        if other:
            partners[one] = f"{partners.get(one, '')} {other}".lstrip()
            partners[other] = f"{partners.get(other, '')} {one}".lstrip()
    return [
        CardView(
            card,
            index,
            depth,
            "" if card is pile[-1] else pile[depth + 1],
            rules.wants.get(card[0], ""),
            partners.get(card, ""),
            card in legal,
            card in meeting,
            card in hinted,
        )
        for index, pile in enumerate(piles)
        for depth, card in enumerate(pile)
    ]


def board_of(sitting: Sitting, hint: Hint | None = None, verdict: Verdict = "unknown") -> Board:
    """The verdict is the whole deal's. A rescue is offered only if it is known to be possible."""
    game = sitting.game
    rules, legal = game.rules, game.legal
    view = rules.view(game.state)
    chosen = sitting.preferences
    upcoming = rules.upcoming(game.state) if chosen.preview and STOCK in legal else []
    meeting = {card for move in upcoming if "-" in move for card in cards_of(move)}
    cards = card_views(rules, view.piles, legal, meeting, cards_of(hint.move) if hint else ())
    left = len(cards) + len(view.unseen)
    offers_rescue = sitting.can_rescue and verdict == "winnable" and not chosen.classic
    ending = None if legal else _ending(sitting, left, verdict, offers_rescue)
    allowed = {STOCK: STOCK in legal, UNDO: game.can_undo, REDO: game.can_redo}
    stuck = legal == [STOCK]
    if sitting.refusal:
        said = str(sitting.refusal)
    elif hint:
        named = " and the ".join(map(name, cards_of(hint.move)))
        said = f"Hint: the {named or STOCK}. {hint.reason}"
    elif ending:
        said = f"{ending.heading.rstrip('!')}. {ending.summary} {ending.note}"
    else:
        said = f"{_latest(game)} {count(left, 'card')} left." + stuck * " No pair: press the stock."
    return Board(
        rules=rules,
        deal=game.deal,
        path=deal_path(rules, game.deal),
        version=game.version,
        status="playing" if legal else game.status,
        standing=sitting.standing,
        cards=cards,
        stock=len(view.unseen),
        can=[action for action, yes in allowed.items() if yes],
        steps=(len(game.line) - 1, len(game.undone)),
        resigned=game.resigned,
        after_hint=game.log[-1:] == (HINT,),
        offers_rescue=offers_rescue,
        signed_out=sitting.signed_out,
        stuck=stuck,
        message=str(sitting.refusal or (hint.reason if hint else "")),
        refused=sitting.refusal is not None,
        said=said.strip(),
        ending=ending,
        figures=sitting.figures,
        daily=sitting.daily,
        hint=hint.move if hint else "",
        preferences=chosen,
        tracker=_tally(view, cards) if chosen.tracker else [],
    )


def _tally(view: View, cards: list[CardView]) -> list[Tally]:
    showing = "".join([shown.card[0] for shown in cards])
    return list(zip(RANKS, map(showing.count, RANKS), map(view.unseen.count, RANKS), strict=True))


def describe(entry: str) -> str:
    """A played entry in words."""
    cards = [name(card) for move in moves_in(entry) for card in cards_of(move)]
    removed = f"Removed the {' and the '.join(cards)}." if cards else ""
    return f"Consolidated. {removed}".strip() if entry.startswith(STOCK) else removed


def _latest(game: Game) -> str:
    if not game.log or game.log[-1] == HINT:
        return ""
    fixed = {UNDO: "Taken back.", RESTART: "Started again."}
    return fixed.get(game.log[-1]) or describe(game.line[-1].entry)


def _ending(sitting: Sitting, left: int, verdict: Verdict, offers_rescue: bool) -> Ending:
    game = sitting.game
    if sitting.saved is None:
        return Ending("No first move", "Nothing can be played in this deal.", "It doesn't count.")
    summary = count(len(game.moves), "move")
    if sitting.standing != "practice":
        summary += f" in {clock(sitting.saved.seconds)}"
    deal = f"{game.rules.name} deal {game.deal}"
    if left:
        boast = f"{deal} beat me with {count(left, 'card')} left. Can you clear it?"
        heading = "You gave up" if game.resigned else "No moves left"
        summary += f", {count(left, 'card')} left"
        note = "Go back and clear the board, and it becomes a win." if offers_rescue else ""
        if verdict == "unwinnable":
            note = "No way of playing this deal clears the board."
    else:
        boast = f"I cleared {deal}: {summary}{game.clean * ', no undo or hints'}. Your turn!"
        heading = "You won!"
        note = "A clean win: no undo, no hints." if game.clean else ""
    if sitting.standing == "practice":
        note = "This was practice: your figures stay as they were."
    offers_retry = left > 0 and verdict != "unwinnable" and not sitting.preferences.classic
    return Ending(heading, summary + ".", note, boast, offers_retry)
