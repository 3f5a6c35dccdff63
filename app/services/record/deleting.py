"""Deleting a record. The first step shuts every device out; a long one then goes bit by bit."""

import time

from app.services.caller import Caller
from app.services.challenges import records
from app.services.identity import find_player, hashed
from app.services.spanish_monte import rooms
from app.store import dailies, exercises, games, notices, players, tables
from app.store.transaction import ROWS_A_STEP, Tx

_TABLES_A_STEP = 4  # each may have to be replayed


async def delete(caller: Caller) -> None:
    if player_id := await caller.write(begin, time.time()):
        await caller.machinery.database.write_in_steps(step, player_id, time.time())


def begin(tx: Tx, token: str, now: float) -> int | None:
    """Begin deleting a record. Return the player's id if more steps are needed."""
    player = find_player(tx, token)
    notices.stay_apart(tx, hashed(token))
    if player is None:
        return None
    players.begin_deleting(tx, player.id)
    return player.id if step(tx, player.id, now) else None


def step(tx: Tx, player_id: int, now: float) -> bool:
    """Delete a little of a record, and return whether there is more to do."""
    if not players.lock_all(tx, [player_id]):
        return False
    # Before their games, which would take their entries along and leave open standings untold.
    if records.forget_some(tx, player_id):
        return True
    some = games.started_before(tx, player_id, None, ROWS_A_STEP)
    marks = [mark for saved in some if not saved.attempt for mark in dailies.marks_in(saved)]
    dailies.recount(tx, marks, [])
    games.delete(tx, [saved.id for saved in some])
    if len(some) == ROWS_A_STEP or exercises.drop_some(tx, player_id) == ROWS_A_STEP:
        return True
    codes = tables.some_codes_of(tx, player_id, _TABLES_A_STEP)
    for code in sorted(codes):
        _leave_table(tx, code, player_id, now)
    if len(codes) == _TABLES_A_STEP:
        return True
    players.delete(tx, player_id)
    return False


def _leave_table(tx: Tx, code: str, player_id: int, now: float) -> None:
    """Take a player out of a table. The others keep their match, without this player's name."""
    saved = tables.find(tx, code)
    if saved and saved.rules_version == rooms.RULES_VERSION:
        tables.save(tx, saved._replace(touched_at=now))
        if any(m.player_id == player_id and not m.outcome for m in tables.members_at(tx, code)):
            room = rooms.load(tx, code)
            # After a merge, one player may hold two seats.
            while room.table.phase != "over" and (seat := room.seat_of(player_id)) is not None:
                draft = room.draft()
                draft.do(seat, "leave")
                room = rooms.save(tx, room, draft, now)
    tables.forget(tx, code, player_id)
