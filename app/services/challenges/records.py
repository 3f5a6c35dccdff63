"""What becomes of a player's challenges when their record is merged or deleted."""

from app.services.challenges import finishes
from app.store import challenges, entries, games
from app.store.transaction import Tx


def _changing_groups(tx: Tx, player_id: int) -> set[int]:
    groups = challenges.groups_of(tx, player_id)
    challenges.lock(tx, groups)
    for group_id in groups:
        challenges.touch(tx, group_id)
    return groups


def deals_at_stake(tx: Tx, owner_id: int, other_id: int) -> list[tuple[str, str]]:
    """The games and deals on which a merge may change an entry."""
    ours, theirs = (
        {(one.game, one.deal) for one, _ in entries.of_player(tx, player_id)}
        for player_id in (owner_id, other_id)
    )
    played = {(game, deal) for game, deal in ours if games.find(tx, other_id, game, int(deal))}
    return sorted(theirs | played)


def merge(tx: Tx, owner_id: int, other_id: int, at_stake: list[tuple[str, str]]) -> None:
    """After the games have been merged. Where both were in a group, they become one member."""
    challenges.lock_theirs(tx, owner_id, other_id)
    for group_id in _changing_groups(tx, other_id):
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
    for game, deal in at_stake:
        finishes.update(tx, owner_id, game, int(deal))


def forget(tx: Tx, player_id: int) -> None:
    """Before the player is deleted, which takes their entries. The others keep theirs."""
    challenges.drop_unshared(tx, _changing_groups(tx, player_id), player_id)
