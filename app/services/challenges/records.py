"""What becomes of a player's challenges when their record is merged or deleted."""

from app.services.challenges import finishes
from app.store import challenges, entries
from app.store.transaction import Tx


def _changing_groups(tx: Tx, *player_ids: int) -> set[int]:
    groups = {group for one in player_ids for group in challenges.groups_of(tx, one)}
    challenges.lock(tx, groups)
    for group_id in groups:
        challenges.touch(tx, group_id)
    return groups


def merge(tx: Tx, owner_id: int, other_id: int) -> None:
    """After the games have been merged. Where both were in a group, they become one member."""
    for group_id in _changing_groups(tx, owner_id, other_id):
        ours, theirs = (challenges.member(tx, group_id, one) for one in (owner_id, other_id))
        if theirs is None:
            continue
        if ours and not ours.removed:
            kept = ours._replace(name=ours.name or theirs.name)
            challenges.save_member(tx, group_id, owner_id, kept)
        else:
            challenges.drop_member(tx, group_id, owner_id)
            challenges.save_member(tx, group_id, other_id, theirs._replace(player_id=owner_id))
    challenges.give_groups(tx, owner_id, other_id)
    challenges.readmit_maker(tx, owner_id)  # they may have removed their own other record
    entries.give(tx, owner_id, other_id)
    for game, deal in {(one.game, one.deal) for one, _ in entries.of_player(tx, owner_id)}:
        finishes.update(tx, owner_id, game, int(deal))


def forget(tx: Tx, player_id: int) -> None:
    """Before the player is deleted, which takes their entries. The others keep theirs."""
    challenges.drop_unshared(tx, _changing_groups(tx, player_id), player_id)
