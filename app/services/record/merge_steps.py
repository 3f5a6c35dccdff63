"""Carrying out a merge in short transactions.

Both records are closed from the first step to the last, so nobody sees half a merge. Whoever
finds one closed takes the remaining steps, so a crash only delays it.
"""

from pydantic import TypeAdapter

from app.machinery.shared import Shared
from app.services.challenges import finishes, records
from app.services.learning import progress
from app.services.record import merging
from app.services.record.merging import REPORT, STEP, Outcome, Plan
from app.store import (
    dailies,
    first_endings,
    games,
    merges,
    notices,
    players,
    stats,
    tables,
    two_records,
)
from app.store.database import Database
from app.store.errors import Unavailable
from app.store.merges import SavedMerge
from app.store.transaction import ROWS_A_STEP, Tx

_OUTCOME = TypeAdapter(Outcome)


async def finish(database: Database, under_way: Shared, owner_id: int) -> None:
    await under_way.get(owner_id, lambda: _finish(database, owner_id))


async def _finish(database: Database, owner_id: int) -> None:
    merge = await database.read(merges.find, owner_id)
    if merge and merge.outcome is None:
        try:
            planned = await database.read_long(_plan, merge)
        except Exception as error:
            if not isinstance(error, Unavailable):  # trying again would close both for ever
                await database.write(_call_off, merge)
            raise
        if planned:
            await database.write(_keep_plan, merge, planned)
    await database.write_in_steps(step, owner_id)


def _is_unplanned(tx: Tx, merge: SavedMerge) -> bool:
    """Whether a merge still lacks its plan. Another worker may have made it meanwhile."""
    if tx.writes:
        players.lock_all(tx, merge.player_ids)
    return merges.find(tx, merge.owner_id) == merge


def _plan(tx: Tx, merge: SavedMerge) -> Plan | None:
    if not _is_unplanned(tx, merge):
        return None
    return merging.plan(tx, players.by_id(tx, merge.owner_id), players.by_id(tx, merge.other_id))


def _call_off(tx: Tx, merge: SavedMerge) -> None:
    if _is_unplanned(tx, merge):
        merges.drop(tx, merge)


def _keep_plan(tx: Tx, merge: SavedMerge, planned: Plan) -> None:
    if _is_unplanned(tx, merge):
        outcome = _OUTCOME.dump_json(planned.outcome).decode()
        merges.save_plan(tx, merge.owner_id, outcome, planned.steps)


def step(tx: Tx, owner_id: int) -> bool:
    """Carry out a little of a merge, and return whether there is more to do."""
    if found := merges.find(tx, owner_id):
        players.lock_all(tx, found.player_ids)
    merge = merges.find(tx, owner_id)
    if merge is None or merge.outcome is None or merge != found:
        return False
    if changes := merges.take_step(tx, owner_id):
        _change_games(tx, owner_id, STEP.validate_json(changes))
        return True
    if two_records.give_some(tx, owner_id, merge.other_id) == ROWS_A_STEP:
        return True
    if progress.merge_some(tx, owner_id, merge.other_id):
        return True
    if records.merge_some(tx, owner_id, merge.other_id):
        return True
    outcome = _OUTCOME.validate_json(merge.outcome)
    if outcome.challenge_deals:
        _update_some_entries(tx, outcome)
        return True
    _conclude(tx, merge, outcome)
    return False


def _change_games(tx: Tx, owner_id: int, changes: merging.Step) -> None:
    two_records.give_as_attempts(tx, owner_id, [shared.game_ids for shared in changes.deals])
    for shared in changes.deals:
        first_endings.forget(tx, list(shared.game_ids))  # the other record's may have come first
        if shared.shown_at is not None:
            games.mark_shown(tx, shared.game_ids[0], shared.shown_at)
    dailies.recount(tx, [mark for shared in changes.deals for mark in shared.uncounted], [])
    two_records.give_with_places(tx, owner_id, changes.places)


def _update_some_entries(tx: Tx, outcome: Outcome) -> None:
    deals, owner_id = outcome.challenge_deals, outcome.owner.id
    for game, deal in deals[: records.GROUPS_A_STEP]:
        finishes.update(tx, owner_id, game, int(deal))
    left = outcome._replace(challenge_deals=deals[records.GROUPS_A_STEP :])
    merges.save_plan(tx, owner_id, _OUTCOME.dump_json(left).decode(), [])


def _conclude(tx: Tx, merge: SavedMerge, outcome: Outcome) -> None:
    owner_id, other_id = merge.player_ids
    stats.clear(tx, owner_id)
    for scope, total in outcome.figures.items():
        stats.save(tx, owner_id, scope, total)
    tables.mark_device(tx, other_id, merge.device)
    tables.give_memberships(tx, owner_id, other_id)
    players.give_tokens(tx, owner_id, other_id)
    notices.give(tx, owner_id, other_id)
    notices.leave(tx, merge.device, owner_id, "joined", REPORT.dump_json(outcome.report).decode())
    first_seen = min(players.dates(tx, one).created_at for one in merge.player_ids)
    players.save_dates(tx, owner_id, players.dates(tx, owner_id)._replace(created_at=first_seen))
    merges.drop(tx, merge)
    players.delete(tx, other_id)
    players.save(tx, outcome.owner)
