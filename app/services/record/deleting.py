"""Deleting a record. The first step shuts every device out; a long one then goes bit by bit."""

import time

from app.engine.errors import OtherRules
from app.services.caller import Caller
from app.services.challenges import records
from app.services.identity import find_player, hashed
from app.services.spanish_monte import rooms
from app.store import challenges, dailies, exercises, games, notices, players, tables
from app.store.transaction import ROWS_A_STEP, Tx


async def delete(caller: Caller) -> None:
    if player_id := await caller.write(begin, time.time()):
        await caller.machinery.database.write_in_steps(step, player_id, time.time())


def begin(tx: Tx, token: str, now: float) -> int | None:
    """The player's id, if more steps are needed."""
    player = find_player(tx, token)
    notices.clear(tx, hashed(token))
    if player is None:
        return None
    players.begin_deleting(tx, player.id)
    return player.id if step(tx, player.id, now) else None


def step(tx: Tx, player_id: int, now: float) -> bool:
    """Whether there is more to do."""
    if not players.lock_all(tx, [player_id]):
        return False
    some = games.started_before(tx, player_id, None, ROWS_A_STEP)
    marks = [mark for saved in some if not saved.attempt for mark in dailies.marks_in(saved)]
    dailies.recount(tx, marks, [])
    challenges.lock_theirs(tx, player_id)  # their entries go with their games
    games.delete(tx, [saved.id for saved in some])
    if len(some) == ROWS_A_STEP or exercises.drop_some(tx, player_id) == ROWS_A_STEP:
        return True
    records.forget(tx, player_id)
    _leave_tables(tx, player_id, now)
    players.delete(tx, player_id)
    return False


def _leave_tables(tx: Tx, player_id: int, now: float) -> None:
    tables.touch_theirs(tx, player_id, now)
    for code in {member.code for member in tables.memberships(tx, player_id) if not member.outcome}:
        try:
            room = rooms.load(tx, code)
        except OtherRules:
            continue
        # After a merge, one player may hold two seats.
        while room.table.phase != "over" and (seat := room.seat_of(player_id)) is not None:
            draft = room.draft()
            draft.do(seat, "leave")
            room = rooms.save(tx, room, draft, now)
    # The others at a table keep their match, without this player's name.
    tables.forget(tx, player_id)
