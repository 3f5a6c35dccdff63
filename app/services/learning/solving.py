"""Playing an exercise. It takes the same actions as a deal, with the same versions."""

import asyncio
import time
from collections.abc import Sequence
from typing import NamedTuple

from app.engine.errors import Illegal, OtherRules, Refusal
from app.engine.game import HINT, RESTART, Game
from app.engine.moves import STOCK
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
    start_of,
    unplayed,
)
from app.services.solitaire import hints, playing, results
from app.services.solitaire.playing import Action, OpenDeal
from app.solver import coach, puzzles
from app.solver.answers import Hint
from app.store import exercises, games
from app.store.exercises import SavedExercise
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx

_POSITIONS_A_VERDICT = 2000


class NoSuchExercise(Illegal):
    pass


class OpenExercise(NamedTuple):
    opened: OpenDeal  # its verdict is of the present position
    saved: SavedExercise
    undos_to_choice: int = 0  # if no win is left: back to the start of the round that lost it


async def look(caller: Caller, exercise: Exercise) -> OpenExercise:
    found = await _open(caller, exercise)
    return await _coached(caller, found, shows_hint=True)


async def act(caller: Caller, exercise: Exercise, actions: Sequence[Action]) -> OpenExercise:
    """Play moves, or one command."""
    before, action = await _open(caller, exercise), actions[0]
    try:
        await caller.admit()
        game = before.opened.game
        if action.text == HINT and await hints.prepare(caller, game, action.version, _hint):
            return await _coached(caller, before, shows_hint=True)
        found = await caller.write(_act, exercise, start_of(before.saved), actions, time.time())
        if caller.is_new and action.version:
            raise CookiesBlocked  # it has seen its own moves, yet sent no cookie
    except Refusal as refusal:
        return before._replace(opened=before.opened._replace(refusal=refusal))
    return await _coached(caller, found, shows_hint=action.text == HINT)


async def first_position(caller: Caller, exercise: Exercise) -> Table:
    return start_of((await _open(caller, exercise)).saved)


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
    player, saved = await caller.read(_find, exercise)
    return _opened(player, exercise, saved or unplayed(exercise, await _start(caller, exercise), 0))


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


def _opened(player: Player | None, exercise: Exercise, saved: SavedExercise) -> OpenExercise:
    if saved.rules_version != exercise.rules.version:
        raise OtherRules(Phrase("other rules for game"))
    game = Game.from_position(exercise.rules, exercise.number, start_of(saved), saved.log.split())
    # Nothing is at stake, so undo and hints are always there.
    chosen = preferences.of(player)._replace(classic=False, kings_at_once=False)
    chosen = chosen._replace(clock=False, score=False, tracker=False)
    return OpenExercise(OpenDeal(game, chosen, "practice"), saved)


def _act(
    tx: Tx, token: str, exercise: Exercise, start: Table, actions: Sequence[Action], now: float
) -> OpenExercise:
    player, saved = _find(tx, token, exercise)
    saved = saved or unplayed(exercise, start, now)
    opened = _opened(player, exercise, saved).opened
    for accepted, action in enumerate(actions):
        try:
            game = playing.after(tx, token, opened.game, action, opened.preferences)
        except Illegal as refusal:
            return OpenExercise(playing.refused(opened, refusal, accepted), saved)
        if game is opened.game:
            continue
        opened, player = opened._replace(game=game), player or add_player(tx, token, now)
        saved = saved._replace(log=" ".join(game.log), played_at=now)
        if game.status == "won" and saved.solved_at is None:
            saved = saved._replace(solved_at=now, clean=int(game.clean))
        exercises.save(tx, player.id, saved)
        if action.text == HINT and (lost := _open_loss(tx, player, saved)):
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


async def _hint(caller: Caller, game: Game) -> Hint:
    return await caller.ask(searches.HINT, puzzles.hint, game.rules, game.state)


async def _coached(caller: Caller, found: OpenExercise, *, shows_hint: bool) -> OpenExercise:
    """With whether the position can be won, and any hint. The lesson always has one."""
    opened, hint = found.opened, None
    rules, state = opened.game.rules, opened.game.state
    if not opened.game.legal:
        return found
    verdict, _ = await asyncio.to_thread(coach.adviser(rules).solve, state, _POSITIONS_A_VERDICT)
    if shows_hint and verdict != "unwinnable":
        hint = await hints.still_showing(caller, opened.game, _hint)
    if not hint and found.saved.kind == LESSON and verdict == "winnable":
        hint = await asyncio.to_thread(coach.hint, rules, state)
    undos = await asyncio.to_thread(_undos_to_choice, opened.game) if verdict == "unwinnable" else 0
    return OpenExercise(opened._replace(verdict=verdict, hint=hint), found.saved, undos)


def _undos_to_choice(game: Game) -> int:
    """How many undos lead to the start of the latest round that could still be won."""
    solve = coach.adviser(game.rules).solve
    for undos, (entry, table) in enumerate(reversed(game.line)):
        if entry == STOCK and solve(table, _POSITIONS_A_VERDICT).verdict == "winnable":
            return undos
    return len(game.line) - 1
