"""Merges that are under way. Each keeps its plan, so that any worker can finish it."""

from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update

from app.store.schema import merge_steps, merges, players
from app.store.transaction import Tx


class SavedMerge(NamedTuple):
    owner_id: int
    other_id: int
    device: str  # the hash of the token that is joining
    outcome: str | None = None

    @property
    def player_ids(self) -> tuple[int, int]:
        return self.owner_id, self.other_id


_OURS = merges.c.owner_id == bindparam("owner")
_FIND = select(*merges.c[SavedMerge._fields]).where(_OURS)
_OWNERS = select(merges.c.owner_id)
_ADD, _SAVE, _DROP = insert(merges), update(merges).where(_OURS), merges.delete().where(_OURS)
_SET_MERGING = update(players).where(players.c.id.in_(bindparam("both", expanding=True)))
_OUR_STEPS = merge_steps.c.owner_id == bindparam("owner")
_NEXT_STEP = (
    select(*merge_steps.c["number", "changes"])
    .where(_OUR_STEPS)
    .order_by(merge_steps.c.number)
    .limit(1)
)
_ADD_STEP = insert(merge_steps)
_DROP_STEP = merge_steps.delete().where(_OUR_STEPS, merge_steps.c.number == bindparam("step"))


def find(tx: Tx, owner_id: int) -> SavedMerge | None:
    row = tx.first(_FIND, owner=owner_id)
    return SavedMerge(*row) if row else None


def owners(tx: Tx) -> list[int]:
    return [row[0] for row in tx.all(_OWNERS)]


def add(tx: Tx, merge: SavedMerge) -> None:
    """Begin a merge. Until it is dropped, `players.find` raises `BeingMerged` for both players."""
    tx.run(_ADD, **merge._asdict())
    tx.run(_SET_MERGING, both=merge.player_ids, merging_into=merge.owner_id)


def drop(tx: Tx, merge: SavedMerge) -> None:
    tx.run(_DROP, owner=merge.owner_id)
    tx.run(_SET_MERGING, both=merge.player_ids, merging_into=None)


def save_plan(tx: Tx, owner_id: int, outcome: str, steps: list[str]) -> None:
    tx.run(_SAVE, owner=owner_id, outcome=outcome)
    rows = [{"owner_id": owner_id, "number": n, "changes": step} for n, step in enumerate(steps)]
    tx.run_many(_ADD_STEP, rows)


def take_step(tx: Tx, owner_id: int) -> str | None:
    row = tx.first(_NEXT_STEP, owner=owner_id)
    if row:
        tx.run(_DROP_STEP, owner=owner_id, step=row[0])
    return row[1] if row else None
