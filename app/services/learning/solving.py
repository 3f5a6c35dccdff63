"""Playing an exercise. It takes the same actions as a deal, with the same versions."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from app.engine.errors import Illegal, OtherRules, Refusal
from app.engine.game import HINT, RESTART, Game
from app.engine.phrases import Phrase
from app.engine.table import Table
from app.machinery import searches
from app.services import preferences
from app.services.caller import Caller, CookiesBlocked
from app.services.identity import add_player, find_player
from app.services.learning.kinds import (
    LESSON,
    LESSON_STEPS,
    MISTAKE,
    PUZZLE,
    Exercise,
    known_of,
    start_of,
    unplayed,
)
from app.services.solitaire import hints, playing, results
from app.services.solitaire.playing import Action, Mistake, OpenDeal
from app.solver import coach, puzzle_coach, puzzles
from app.solver.answers import Hint, Verdict
from app.solver.puzzle_coach import Help
from app.store import exercises, games
from app.store.exercises import SavedExercise
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx


class NoSuchExercise(Illegal):
    pass


class OpenExercise(NamedTuple):
    opened: OpenDeal  # its verdict is of the present position
    saved: SavedExercise
    undos_to_choice: int = 0  # if no win is in sight: back to where there was one
    hint_failed: bool = False  # one was just asked for, and the search found no win


class _NoHint(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


async def look(caller: Caller, exercise: Exercise) -> OpenExercise:
    found = await _open(caller, exercise)
    return await _coached(caller, found, shows_hint=True)


async def act(caller: Caller, exercise: Exercise, actions: Sequence[Action]) -> OpenExercise:
    """Play moves, or one command."""
    before, action, offered = await _open(caller, exercise), actions[0], None
    game = before.opened.game
    try:
        await caller.admit()
        if action.text == HINT and game.legal and action.version in (None, game.version):
            with suppress(_NoHint):
                if await hints.already_counted(caller, game, partial(_hint, before.saved)):
                    return await _coached(caller, before, shows_hint=True)
            # It is found before it is logged, so that one which can't be given costs nothing.
            offered = await _help(before.saved, caller, game)
            actions = [action._replace(version=game.version)]
        found = await caller.write(_act, exercise, before.saved, actions, offered, time.time())
        if caller.is_new and action.version:
            raise CookiesBlocked  # it has seen its own moves, yet sent no cookie
    except Refusal as refusal:
        return before._replace(opened=before.opened._replace(refusal=refusal))
    return await _coached(caller, found, shows_hint=action.text == HINT)


async def first_position(caller: Caller, exercise: Exercise) -> Table:
    return (await _open(caller, exercise)).opened.game.line[0].state


async def lesson_step(caller: Caller, first: Exercise) -> Exercise:
    """The first step whose board is not cleared; or else the last."""
    for number in range(1, len(LESSON_STEPS) + 1):
        step = first._replace(number=number)
        if (await _open(caller, step)).opened.game.status != "won":
            break
    return step


async def start_lesson_again(caller: Caller, first: Exercise) -> None:
    for number in range(1, len(LESSON_STEPS) + 1):
        await act(caller, first._replace(number=number), [Action(RESTART)])


async def _open(caller: Caller, exercise: Exercise) -> OpenExercise:
    if found := await caller.read(_open_stored, exercise):
        return found
    fresh = unplayed(exercise, await _start(caller, exercise), 0)
    return await caller.read(_open_fresh, exercise, fresh)


async def _start(caller: Caller, exercise: Exercise) -> Table:
    if exercise.kind == PUZZLE:
        return await caller.ask(searches.DEAL, puzzles.puzzle, exercise.number)
    if exercise.kind != LESSON:
        raise NoSuchExercise(Phrase("no such mistake"))
    if exercise.number > len(LESSON_STEPS):
        raise NoSuchExercise(Phrase("no such lesson", count=len(LESSON_STEPS)))
    return LESSON_STEPS[exercise.number - 1]


def _find(tx: Tx, token: str, exercise: Exercise) -> tuple[Player | None, SavedExercise | None]:
    (rules, kind, number), player = exercise, find_player(tx, token)
    return player, exercises.find(tx, player.id, rules.slug, kind, number) if player else None


def _open_stored(tx: Tx, token: str, exercise: Exercise) -> OpenExercise | None:
    player, saved = _find(tx, token, exercise)
    return OpenExercise(_opened(tx, player, exercise, saved), saved) if saved else None


def _open_fresh(tx: Tx, token: str, exercise: Exercise, fresh: SavedExercise) -> OpenExercise:
    return OpenExercise(_opened(tx, find_player(tx, token), exercise, fresh), fresh)


def _opened(tx: Tx, player: Player | None, exercise: Exercise, saved: SavedExercise) -> OpenDeal:
    rules, _, number = exercise
    if saved.rules_version != rules.version:
        raise OtherRules(Phrase("other rules for game"))
    game = tx.cache.get(_key(saved))
    game = game or Game.from_position(rules, number, start_of(saved), saved.log.split())
    # Nothing is at stake, so undo and hints are always there.
    chosen = preferences.of(player)._replace(classic=False, clock=False, score=False, tracker=False)
    # A move that plays itself could lose the puzzle. FreeCell's can't, and have their own switch.
    chosen = chosen._replace(kings_at_once=False, safe_cards_home=False)
    return OpenDeal(game, chosen, "practice")


def _key(saved: SavedExercise) -> tuple[str, ...]:
    """For the cache that saves replaying at the next move: all that decides the position."""
    return saved.game, saved.number, saved.cells, saved.stock, saved.moves, saved.log


def _act(
    tx: Tx,
    token: str,
    exercise: Exercise,
    fresh: SavedExercise,
    actions: Sequence[Action],
    offered: Help | None,
    now: float,
) -> OpenExercise:
    """`fresh` stands in if nothing is stored. `offered` is what a hint among the actions shows."""
    player, saved = _find(tx, token, exercise)
    if not saved and exercise.kind == MISTAKE:  # the record has just been deleted
        raise NoSuchExercise(Phrase("no such mistake"))
    saved = saved or fresh._replace(log="", solved_at=None, clean=0)
    opened = _opened(tx, player, exercise, saved)
    for accepted, action in enumerate(actions):
        try:
            game = playing.after(tx, token, opened.game, action, opened.preferences)
        except Illegal as refusal:
            return OpenExercise(playing.refused(opened, refusal, accepted), saved)
        if game is opened.game:
            continue
        opened, player = opened._replace(game=game), player or add_player(tx, token, now)
        before, saved = saved, saved._replace(log=" ".join(game.log), played_at=now)
        if game.status == "won" and saved.solved_at is None:
            saved = saved._replace(solved_at=now, clean=int(game.clean))
        if offered and offered.win:
            saved = saved._replace(win=" ".join(game.moves + offered.win))
        exercises.save(tx, player.id, saved)
        tx.cache.put(_key(saved), game, replacing=_key(before))
        shows_a_win = action.text == HINT and (offered is None or offered.hint)
        if shows_a_win and (lost := _open_loss(tx, player, saved)):
            games.mark_shown(tx, lost.id, now)  # the hints here add up to a winning line
    return OpenExercise(opened, saved)


def _open_loss(tx: Tx, player: Player | None, saved: SavedExercise) -> SavedGame | None:
    """The game that a puzzle was made from, while its loss is not final."""
    if player is None or saved.kind != MISTAKE:
        return None
    lost = games.find(tx, player.id, saved.game, int(saved.number))
    return lost if lost and results.is_open_loss(lost) else None


async def hint_ends_rescue(caller: Caller, saved: SavedExercise) -> bool:
    """Whether a hint in this puzzle would cost the rescue of the loss that it was made from."""
    return saved.kind == MISTAKE and await caller.read(_has_rescue, saved)


def _has_rescue(tx: Tx, token: str, saved: SavedExercise) -> bool:
    player = find_player(tx, token)
    lost = _open_loss(tx, player, saved)
    return bool(player and lost and results.can_rescue(player, lost))


async def _help(saved: SavedExercise, caller: Caller, game: Game) -> Help:
    found = await asyncio.to_thread(puzzle_coach.known_help, game, known_of(saved))
    question = game.rules, game.state, game.state == game.line[0].state
    return found or await caller.ask(searches.HINT, puzzle_coach.search_for_help, *question)


async def _hint(saved: SavedExercise, caller: Caller, game: Game) -> Hint:
    found = await _help(saved, caller, game)
    if not found.hint:
        raise _NoHint(found.verdict)
    return found.hint


async def _coached(caller: Caller, found: OpenExercise, *, shows_hint: bool) -> OpenExercise:
    """With whether the position can be won, and any hint. The lesson always has one."""
    opened, saved, hint, hint_failed = found.opened, found.saved, None, False
    game, known = opened.game, known_of(saved)
    if not game.legal:
        return found
    verdict = await asyncio.to_thread(puzzle_coach.verdict, game, known)
    if shows_hint:
        try:
            hint = await hints.still_showing(caller, game, partial(_hint, saved))
        except _NoHint as failure:
            if hint_failed := game.log[-1] == HINT:
                verdict = failure.verdict
    if not hint and saved.kind == LESSON and verdict == "winnable":
        hint = await asyncio.to_thread(coach.hint, game.rules, game.state)
    undos = 0
    if hint_failed or verdict == "unwinnable":
        undos = await asyncio.to_thread(puzzle_coach.undos_to_choice, game, known)
    mistake = Mistake(0, saved.losing_move) if saved.losing_move and not game.moves else None
    opened = opened._replace(verdict=verdict, hint=hint, mistake=mistake)
    return OpenExercise(opened, saved, undos, hint_failed)
