"""A solitaire: its rules, its names and its layout. Every game in `games/` extends this."""

from functools import cached_property
from typing import ClassVar, Self, cast

from app.engine import dead_end, going_home, refusals, spellings
from app.engine.cards import Card
from app.engine.errors import Malformed
from app.engine.layout import Layout
from app.engine.moves import (
    FINISH,
    HOME,
    REDO,
    STOCK,
    UNDO,
    Move,
    ends,
    is_card,
    read_put,
    read_removal,
)
from app.engine.phrases import Phrase
from app.engine.removals import Pairs
from app.engine.rules import Rules
from app.engine.scoring import Scoring
from app.engine.table import Cards, Table

_LONGEST_MOVE = 40  # characters, as typed
# The code of a put's sentence, by the word for its target. An empty column has none.
_PUTS = {"": "put in a gap", HOME: "send home", "cell": "put in a cell", "waste": "play"}
# A phone may follow a suit's sign with a mark that says how to draw it.
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0e\ufe0f")
_COPIES: dict[type, object] = {}


class Solitaire(Rules):
    slug: ClassVar[str]
    name: ClassVar[str]
    other_names: ClassVar[str] = ""  # that people may type in an address, with commas between
    # The slug of a game whose entry it shares in the menus, as draw three does draw one's.
    variant_of: ClassVar[str] = ""
    # Stored with each game. A change to how a log replays needs a new number.
    version: ClassVar[int] = 1

    layout: ClassVar[Layout]
    tall_layout: ClassVar[Layout | None] = None  # for a phone held upright
    wide_layout: ClassVar[Layout | None] = None  # for a phone on its side
    # Its picture in the list of games: some cards, and one of the shapes in `games.css`.
    emblem: ClassVar[tuple[str, str]]
    bold_faces: ClassVar[bool] = False  # whether even large cards do without their pips

    scoring: ClassVar[Scoring | None] = None
    # Whether the game is lost once no series of moves gets any further, as in `dead_end.py`.
    has_dead_ends: ClassVar[bool] = False
    # Whether such a game goes on instead, while the table says that it has stalled.
    can_stall: ClassVar[bool] = False
    # Whether its table sends safe cards home by a preference of its own, which starts on.
    sends_cards_home: ClassVar[bool] = False
    # Whether its table counts the cards that are played between two turns of the stock.
    counts_runs: ClassVar[bool] = False
    # Whether its players know deals by their numbers, so that the table's title has a short one.
    shows_deal_number: ClassVar[bool] = False
    # False if no choice changes the outcome. Such a game has no review and no daily deal.
    takes_skill: ClassVar[bool] = True
    # Whether its deals are graded easy, medium and hard.
    has_levels: ClassVar[bool] = True

    def __new__(cls) -> Self:
        """Return the process's one copy of the game, with all that it has worked out."""
        if cls not in _COPIES:
            _COPIES[cls] = super().__new__(cls)
        return cast(Self, _COPIES[cls])

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """Pickle only the class, so that a search process uses its own copy."""
        return type(self), ()

    @cached_property
    def safe_after(self) -> dict[Card, Cards]:
        """For each card, those that must be home before it is safe to send it there."""
        return going_home.home_first(self)

    def legal_moves(self, table: Table) -> list[Move]:
        """The moves open to the player: none once the game has ended."""
        return [] if self.is_dead_end(table) else self.moves(table)

    def is_dead_end(self, table: Table) -> bool:
        return self.has_dead_ends and dead_end.is_dead_end(self, table, dead_end.MOST_POSITIONS)

    def has_stalled(self, table: Table) -> bool:
        """Whether moves remain, in a game that goes on although none of them gets any further."""
        if not (self.can_stall and self.moves(table)):
            return False
        if self.removes:
            return dead_end.only_turns_are_left(self, table)
        return dead_end.is_dead_end(self, table, dead_end.MOST_FOR_A_STALL)

    def meant(self, table: Table, typed: Move) -> Move | None:
        """The one legal move that another spelling stands for, if there is just one."""
        found = spellings.moves_meant(self, table, typed)
        return found[0] if len(found) == 1 else None

    def as_seen(self, table: Table) -> Table:
        """The table rebuilt from its view, so that nothing unseen can be learnt from it."""
        return self.imagine(self.view(table))

    def automatic_move(self, table: Table) -> Move | None:
        """A move that plays itself, if the player has asked: a lone King, or a safe card home."""
        if not self.cards_left(table):
            return None
        if not isinstance(self.removes, Pairs):
            return going_home.safe_move(self, table, self.safe_after)
        lone = (piles for piles in self.removals(table) if len(piles) == 1)
        return next((self.spell_removal(table, piles) for piles in lone), None)

    def finishing_moves(self, table: Table) -> list[Move]:
        """The moves that win, if the player can see that nothing is left to decide."""
        return going_home.finishing_moves(self, table)

    def refusal(self, table: Table, move: Move) -> Phrase:
        """Why a move is not among the legal ones."""
        return refusals.refusal(self, table, move)

    def read_move(self, text: str) -> Move:
        """The one spelling of a move, `undo` or `redo`, from text as people type it."""
        text = text.strip()
        typed = "".join(text.split()).upper() if len(text) <= _LONGEST_MOVE else ""
        typed = STOCK if typed in ("DEAL", "DRAW") else typed.translate(_SUIT_LETTERS)
        if typed.lower() in (STOCK, UNDO, REDO, *([FINISH] if self.foundations else [])):
            return typed.lower()
        move = (self.removes and read_removal(typed)) or (self.takers and read_put(typed))
        if not move and len(self.takers) == 1:  # a card alone can be going nowhere else
            move = read_put(f"{typed}>{self.piles[self.takers[0]].word.upper()}")
        if move and (self.faces_repeat or "@" not in move):
            return move
        code = "not a building move" if self.takers else "not a move"
        raise Malformed(Phrase(code, examples=self._examples()))

    def _examples(self) -> str:
        """Moves of each kind that this game has."""
        if not self.takers:
            return (
                "6H-7S, KD" if isinstance(self.removes, Pairs) and self.removes.total else "7H-7S"
            )
        if self.faces_repeat:
            return "7S@3>5"
        words = dict.fromkeys(f"7H>{pile.word}" for pile in self.piles if pile.word)
        has_columns = any(pile.spreads for pile in self.piles)
        return ", ".join(["7H>8S", *words, "KS>3"] if has_columns else words)

    def instruction(self, move: Move) -> Phrase:
        """A move as a sentence of advice: "Send the Ace of clubs home.\""""
        return self._in_words("do", move, "take")

    def report(self, move: Move) -> Phrase:
        """A move as the player made it: "You sent the Ace of clubs home.\""""
        return self._in_words("did", move, "played")

    def _in_words(self, tense: str, move: Move, role: str) -> Phrase:
        """`role` names the removed cards in the sentence, and so gives them their colour."""
        card, target = ends(move)
        if move == STOCK:
            return Phrase(f"{tense} {self.stock.kind}")
        if not card:
            return Phrase(f"{tense} take", **{role: (move,)})
        if is_card(target):
            return Phrase(f"{tense} put on", moved=card, onto=target)
        if self.faces_repeat and target.isdigit():
            columns = {"source": int(card.partition("@")[2]) + 1, "target": int(target) + 1}
            return Phrase(f"{tense} move between columns", moved=card[:2], **columns)
        word = self.piles[int(target)].word if target.isdigit() else target
        return Phrase(f"{tense} {_PUTS[word]}", moved=card)
