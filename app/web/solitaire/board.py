"""The board as templates see it: the table, and all that is said and offered around it."""

from dataclasses import dataclass

from app.engine import refusals
from app.engine.cards import RANKS, Card
from app.engine.game import HINT, Status
from app.engine.moves import HOME, STOCK, Move, ends
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.stocks import Consolidate
from app.engine.table import Table
from app.services.preferences import Preferences
from app.services.skill.news import RatingNews, may_have_news
from app.services.solitaire.playing import OpenDeal, is_full, too_long
from app.services.solitaire.results import Standing
from app.services.solitaire.surroundings import Surroundings
from app.solver.levels import is_stand_in
from app.web.challenges.scoreboard import Scoreboard
from app.web.context import deal_path
from app.web.language.wording import Language
from app.web.solitaire import narration
from app.web.solitaire.advice import Advice, advice_of, pictured
from app.web.solitaire.ending import Ending, ending_of
from app.web.solitaire.for_scripts import trail_of
from app.web.solitaire.marks import Marked, mark, mark_hint, named_by
from app.web.solitaire.table_view import StockView, TableView, table_in_play

# A rank, how many of it are on the table, and how many have gone.
Tally = tuple[str, int, int]


@dataclass(slots=True)
class Board:
    rules: Solitaire
    deal: int
    path: str
    version: int
    status: Status
    standing: Standing
    table: TableView
    trail: str  # the play so far, for the script
    left: int  # cards, the stock's included
    moves_made: int
    score: int | None  # if the game has one, and the player wants it
    after_hint: bool  # so the version before this one had the same cards
    has_hint: bool  # one that the player asked for, whole or what is left of it
    is_full: bool  # it takes no more actions
    can_finish: bool
    can_rescue: bool
    offers_rescue: bool  # it can be rescued, and a win is known to exist
    gave_up: bool
    signed_out: bool
    stuck: bool  # only the stock can be played
    doubtful: bool  # nobody knows yet whether the deal can be won
    ending: Ending | None
    around: Surroundings | None  # these two are left out of a move's reply until the game ends
    challenge: Scoreboard | None
    level: str | None
    is_first: bool
    seconds: float  # played, up to the last action
    plan: tuple[Move, ...]  # the coach's, after a hint
    mistake: int | None  # the moves before it, if going back there can rescue the game
    preferences: Preferences
    tracker: list[Tally]
    refused: bool
    message: str = ""  # the line under the cards
    advice: Advice | None = None  # a hint, which stands on that line if nothing else does
    undos_to_choice: int = 0  # in an exercise that can't be won: those back to where it could
    sequel: str = ""  # a second sentence on that line
    said: str = ""  # for screen readers
    awaits_rating: bool = False  # its ending has a line for the rating, which the page must ask for
    rating_news: RatingNews | None = None
    is_blank: bool = False  # it has no cards: the script lays out a deal that the browser has kept

    @property
    def stock(self) -> StockView:
        count, can_press, *_ = self.table.stock
        return StockView(count, can_press, self.stuck, self.plan[:1] == (STOCK,), self.is_full)


def board_of(
    lang: Language, opened: OpenDeal, around: Surroundings | None, picked: Card = ""
) -> Board:
    """`picked` is the card in hand, on a page that has no script to remember it."""
    game, chosen, hint = opened.game, opened.preferences, opened.hint
    rules, legal, full = game.rules, game.legal, is_full(game)
    view, left = rules.view(game.state), rules.cards_left(game.state)
    picked = picked if legal and _can_pick(rules, view, picked) else ""
    marked: Marked = {}
    if hint:
        mark_hint(marked, hint, is_round=isinstance(rules.stock, Consolidate))
    elif opened.mistake and legal:
        mark(marked, named_by(opened.mistake.move), "played")
    if full:
        names = {rules.name_of(card, pile) for pile, it in enumerate(view.piles) for card in it}
        mark(marked, names, "disabled")
    # A rescue is offered only if it is known to be possible.
    is_promised = bool(around and around.day) and not is_stand_in(game.deal)
    offers_rescue = opened.can_rescue and (is_promised or opened.verdict == "winnable")
    scores = Scoreboard(lang, around.challenge) if around and around.challenge else None
    ending, has_rivals = None, bool(scores and scores.has_rivals)
    if around and not legal:
        ending = ending_of(
            lang, opened, around.day, offers_rescue=offers_rescue, has_rivals=has_rivals
        )
    table = table_in_play(rules, view, marked, legal, hint.move if hint else "", picked)
    board = Board(
        rules=rules,
        deal=game.deal,
        path=deal_path(rules, game.deal),
        version=game.version,
        status=game.status,
        standing=opened.standing,
        table=table._replace(run=game.runs[-1]) if rules.counts_runs else table,
        trail=trail_of(game),
        left=left,
        moves_made=len(game.moves) if chosen.score else 0,
        score=game.score if chosen.score else None,
        after_hint=game.log[-1:] == (HINT,),
        has_hint=hint is not None and HINT in game.log,
        is_full=full,
        can_finish=bool(legal and not full and rules.finishing_moves(game.state)),
        can_rescue=opened.can_rescue,
        offers_rescue=offers_rescue,
        gave_up=game.resigned,
        signed_out=opened.signed_out,
        stuck=legal == [STOCK] and not full,
        doubtful=opened.level == "" and not game.log,
        ending=ending,
        around=around,
        challenge=scores,
        level=opened.level,
        is_first=opened.is_first,
        seconds=round(opened.saved.seconds, 1) if opened.saved else 0,
        plan=hint.plan if hint else (),
        mistake=opened.mistake.step if opened.mistake and offers_rescue else None,
        preferences=chosen,
        tracker=_tallies(rules, view) if chosen.tracker else [],
        refused=opened.refusal is not None,
        awaits_rating=ending is not None and may_have_news(opened),
    )
    _put_into_words(lang, opened, board)
    if picked and rules.takers and not board.refused:
        board.message = lang.gettext("Now choose where it goes.")
        if not any(ends(move)[0] == picked for move in legal):
            board.message = lang.gettext(
                "The {card} has nowhere to go.", card=lang.cards[picked[:2]]
            )
        if f"{picked}>{HOME}" not in legal:
            board.sequel = lang.say(refusals.lesson(rules, picked[:2]))
    return board


def _can_pick(rules: Solitaire, view: Table, name: Card) -> bool:
    is_showing = bool(name) and refusals.is_showing(rules, view, name)
    return is_showing and rules.can_lift(view, *rules.find(view, name))


def _put_into_words(lang: Language, opened: OpenDeal, board: Board) -> None:
    """Fills in the line under the cards, and what a screen reader is told."""
    _, ending = lang.gettext, board.ending
    if opened.refusal:
        board.message = lang.say(opened.refusal.reason)
        board.sequel = narration.sequel(lang, opened.refusal)
        board.said = f"{board.message} {board.sequel}".strip()
    elif ending and board.around:
        cheers = map(lang.say, board.around.cheers)
        sentences = ending.spoken, ending.summary, ending.outlook, ending.note, *cheers
        board.said = " ".join(filter(None, sentences))
    elif board.status != "playing":
        board.said = narration.latest(lang, opened.game)
    elif board.is_full:
        board.message = board.said = lang.say(too_long())
    elif opened.hint:
        board.advice = advice_of(lang, board.rules, opened.hint)
        board.sequel = _("Or press Finish.") if board.can_finish else ""
        board.said = board.advice.spoken
        if opened.mistake and opened.mistake.move == opened.hint.move:
            board.sequel = _("But that move lost last time.")
            board.said = f"{board.said} {board.sequel}"
    elif opened.mistake:
        lost = narration.back_at(board.rules, opened.mistake)
        board.message, board.said = pictured(lang, lost), lang.say(lost)
    else:
        prompt = narration.only_the_stock(lang, board.rules) if board.stuck else ""
        if board.can_finish:
            board.message = prompt = _("Nothing is left to decide. Press Finish.")
        elif opened.saved and board.standing == "practice":
            board.message = _("Practice: this deal already has its result.")
        elif board.offers_rescue and (
            opened.was_race or (board.challenge and board.challenge.phase)
        ):
            board.message = _("Clearing the board now counts as a win, but not in the race.")
        elif board.offers_rescue:
            board.message = _("Clear the board, and this loss becomes a win.")
        else:
            board.message = prompt
        board.said = f"{narration.latest(lang, opened.game)} {prompt}".strip()


def _tallies(rules: Solitaire, view: Table) -> list[Tally]:
    """For the tracker, in the games where knowing the ranks to come helps to choose pairs."""
    if not (isinstance(rules.removes, Pairs) and rules.takes_skill):
        return []
    on_table = (
        cards for pile, cards in zip(rules.piles, view.piles, strict=True) if pile.role != "stock"
    )
    showing, gone = "".join(map("".join, on_table)), "".join(view.gone)
    return [(rank, showing.count(rank), gone.count(rank)) for rank in RANKS]
