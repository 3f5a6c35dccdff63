"""A game is a deal and a log. Validation, replay and undo, the same for all rules."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from app.engine.errors import Illegal
from app.engine.moves import FINISH, REDO, STOCK, UNDO, Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.table import Table

RESTART = "restart"
RESIGN = "resign"
HINT = "hint"

Status = Literal["playing", "won", "lost"]


class Step(NamedTuple):
    """A position, and the log entry that led to it (none for the deal itself)."""

    entry: str
    state: Table


def moves_in(entry: str) -> list[Move]:
    """An entry holds the player's action, then any moves made for them: `6H-7S+KD`."""
    return entry.split("+")


def kind_of(entry: str) -> str:
    """An entry without the numbers that a jump back has: `undo:21` is an undo.

    `undo:21` goes back to where 21 moves had been made. `restart:40:21` goes to the same point of
    the game as it stood after 40 entries.
    """
    return entry.partition(":")[0]


@dataclass(frozen=True)
class Game:
    """A deal, and all that has been played on it. Playing gives a new `Game`."""

    rules: Solitaire
    deal: int
    line: tuple[Step, ...]  # from the deal to the present position
    log: tuple[str, ...] = ()
    undone: tuple[Step, ...] = ()
    resigned: bool = False
    clean: bool = True  # no undo, restart or hint so far

    @classmethod
    def replay(cls, rules: Solitaire, deal: int, log: Iterable[str] = ()) -> "Game":
        """The game after a log that `play` wrote. The entries are not checked again."""
        return cls.from_position(rules, deal, rules.deal(deal), log)

    @classmethod
    def from_position(
        cls, rules: Solitaire, deal: int, start: Table, log: Iterable[str] = ()
    ) -> "Game":
        """Like `replay`, for a game that begins elsewhere than at a deal, as a puzzle does."""
        return deque(cls(rules, deal, (Step("", start),))._through(log), maxlen=1).pop()

    @classmethod
    def at_first_ending(cls, rules: Solitaire, deal: int, log: Iterable[str]) -> "Game":
        """Like `replay`, but it stops at the first win, dead end or giving up."""
        for game in cls.replay(rules, deal)._through(log):
            if not game.legal:
                break
        return game

    def as_at(self, version: int) -> "Game":
        """This game as it stood after that many entries."""
        return Game.from_position(self.rules, self.deal, self.line[0].state, self.log[:version])

    @property
    def state(self) -> Table:
        return self.line[-1].state

    @property
    def version(self) -> int:
        return len(self.log)

    @property
    def moves(self) -> tuple[Move, ...]:
        """From the deal to the present position, without what was undone."""
        return tuple(move for step in self.line[1:] for move in moves_in(step.entry))

    @property
    def score(self) -> int | None:
        """None in a game that has no score."""
        if not (scoring := self.rules.scoring):
            return None
        total = scoring.start
        for (_, start), (entry, end) in pairwise(self.line):
            moves = moves_in(entry)
            tables = [*accumulate(moves[:-1], self.rules.apply, initial=start), end]
            for move, (before, after) in zip(moves, pairwise(tables), strict=True):
                total = scoring.after(total, self.rules, before, move, after)
        return total

    @property
    def runs(self) -> list[int]:
        """How many moves were made between each two presses of the stock, and since the last."""
        return [len(moves.split()) for moves in " ".join(self.moves).split(STOCK)]

    @property
    def can_undo(self) -> bool:
        return self.resigned or len(self.line) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self.undone) and not self.resigned

    @property
    def legal(self) -> list[Move]:
        return list(self._legal)

    @cached_property
    def _legal(self) -> tuple[Move, ...]:
        """The legal moves, kept because checking, storing and drawing a move each ask."""
        return () if self.resigned else tuple(self.rules.legal_moves(self.state))

    @property
    def status(self) -> Status:
        if self.legal:
            return "playing"
        return "lost" if self.rules.cards_left(self.state) else "won"

    def endings(self) -> Iterator["Game"]:
        """The game at each ending that was later undone or restarted."""
        for past, then in pairwise(self.as_at(0)._through(self.log)):
            if kind_of(then.log[-1]) in (UNDO, RESTART) and not past.legal:
                yield past

    def holds(self, action: str, version: int) -> bool:
        """Whether `action` is what was played on that version: the mark of a repeated request."""
        if action == FINISH and version < self.version:
            could_finish = self.rules.finishing_moves(self.as_at(version).state)
            return bool(could_finish) and self.as_at(version + 1).status == "won"
        if version >= self.version:
            return False
        played = moves_in(self.log[version])[0]
        return played == action or played == self.rules.meant(self.as_at(version).state, action)

    def play(self, action: str, *, lone_cards_at_once: bool = False) -> "Game":
        """The game after an action; this same game if there is nothing to record.

        With `lone_cards_at_once`, the moves that play themselves follow in the same entry.
        """
        if action in (UNDO, REDO):
            if not (self.can_undo if action == UNDO else self.can_redo):
                raise Illegal(Phrase("nothing to undo" if action == UNDO else "nothing to redo"))
            return self._after(action)
        if action == RESTART:
            return self._after(action) if self.can_undo else self
        if action == RESIGN:
            return self._after(action) if self.log and self.legal else self
        legal = self.legal
        if not legal:
            raise Illegal(Phrase("game over"))
        if action == HINT:
            return self if self.log[-1:] == (HINT,) else self._after(action)
        if action == FINISH and (moves := self.rules.finishing_moves(self.state)):
            return self._after("+".join(moves))
        move = action if action in legal else self.rules.meant(self.state, action)
        if not move:
            raise Illegal(self.rules.refusal(self.state, action))
        return self._after(self._with_sequels(move) if lone_cards_at_once else move)

    def back_to(self, step: int) -> "Game":
        """The game with all but its first `step` moves undone, in one entry."""
        line, undone = self._split_line(step)
        return self._jumped(f"{UNDO}:{step}", line, undone)

    def again_from(self, earlier: "Game", step: int) -> "Game":
        """The game put back to after `step` moves of an earlier version of it, in one entry."""
        line, _ = earlier._split_line(step)
        return self._jumped(f"{RESTART}:{earlier.version}:{step}", line, ())

    def _jumped(self, entry: str, line: tuple[Step, ...], undone: tuple[Step, ...]) -> "Game":
        return Game(self.rules, self.deal, line, (*self.log, entry), undone, clean=False)

    def _split_line(self, step: int) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
        """The line as far as `step` moves, and what redo could play from there."""
        for index, (entry, _) in enumerate(self.line[1:], 1):
            moves = moves_in(entry)
            if not step:
                return self.line[:index], (*self.undone, *reversed(self.line[index:]))
            if step < len(moves):  # it stops among moves that played themselves
                kept = self.line[:index]
                state = reduce(self.rules.apply, moves[:step], kept[-1].state)
                return (*kept, Step("+".join(moves[:step]), state)), ()
            step -= len(moves)
        return self.line, self.undone

    def _through(self, log: Iterable[str]) -> Iterator["Game"]:
        """This game, then the game after each entry of a log."""
        entries = [entry.split(":") for entry in log]
        returned_to = {int(parts[1]) for parts in entries if len(parts) == 3}
        game, earlier = self, {}
        yield game
        for entry, *numbers in entries:
            if game.version in returned_to:
                earlier[game.version] = game
            if not numbers:
                game = game._after(entry)
            elif entry == UNDO:
                game = game.back_to(int(numbers[0]))
            else:
                game = game.again_from(earlier[int(numbers[0])], int(numbers[1]))
            yield game

    def _with_sequels(self, move: Move) -> str:
        moves, state = [move], self.rules.apply(self.state, move)
        while sequel := self.rules.automatic_move(state):
            moves.append(sequel)
            state = self.rules.apply(state, sequel)
        # A card that was taken back from home is not sent straight there again.
        return move if state == self.state else "+".join(moves)

    def _after(self, entry: str) -> "Game":
        line, undone, resigned, clean = self.line, self.undone, self.resigned, self.clean
        if entry == UNDO:
            if not resigned:
                line, undone = line[:-1], (*undone, line[-1])
            resigned = clean = False
        elif entry == REDO:
            line, undone = (*line, undone[-1]), undone[:-1]
        elif entry == RESTART:
            line, undone, resigned, clean = line[:1], (), False, False
        elif entry == RESIGN:
            resigned = True
        elif entry == HINT:
            clean = False
        else:
            state = line[-1].state
            for move in moves_in(entry):
                state = self.rules.apply(state, move)
            line, undone = (*line, Step(entry, state)), ()
        return Game(self.rules, self.deal, line, (*self.log, entry), undone, resigned, clean)
