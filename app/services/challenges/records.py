"""What becomes of a player's challenges when their record is merged or deleted."""

from app.services.challenges import joining, sums
from app.store import challenges, entries, games
from app.store.transaction import Tx

GROUPS_A_STEP = 10


def _some_groups(tx: Tx, player_id: int) -> list[int]:
    """Lock one step's worth of the player's groups, and mark them as changed."""
    groups = sorted(challenges.groups_of(tx, player_id))[:GROUPS_A_STEP]
    challenges.lock(tx, groups)
    for group_id in groups:
        challenges.touch(tx, group_id)
    return groups


def _take_out(tx: Tx, groups: list[int], player_id: int, heir_id: int | None) -> None:
    challenges.give_groups(tx, groups, heir_id, player_id)
    for group_id in groups:
        joining.drop_entries(tx, group_id, player_id)
        challenges.drop_member(tx, group_id, player_id)


def deals_at_stake(tx: Tx, owner_id: int, other_id: int) -> list[tuple[str, str]]:
    """The games and deals on which a merge may change an entry."""
    ours, theirs = (
        {(one.game, one.deal) for one, _ in entries.of_player(tx, player_id)}
        for player_id in (owner_id, other_id)
    )
    played = {(game, deal) for game, deal in ours if games.find(tx, other_id, game, int(deal))}
    return sorted(theirs | played)


def merge_some(tx: Tx, owner_id: int, other_id: int) -> bool:
    """Merge one step's worth of memberships, and return whether there were any.

    Where both players were in one group, they become one member.
    """
    groups = _some_groups(tx, other_id)
    for group_id in groups:
        ours, theirs = (challenges.member(tx, group_id, one) for one in (owner_id, other_id))
        if theirs and ours and not ours.removed:
            # Dailies that either record kept private stay so.
            chosen = [it.shares_dailies or 0 for it in (ours, theirs) if it.was_told]
            shares = min(chosen, default=None)
            kept = ours._replace(name=ours.name or theirs.name, shares_dailies=shares)
            challenges.save_member(tx, group_id, owner_id, kept)
            _pool_entries(tx, group_id, owner_id, other_id)
        elif theirs:
            challenges.drop_member(tx, group_id, owner_id)
            challenges.save_member(tx, group_id, other_id, theirs._replace(player_id=owner_id))
        entries.give(tx, group_id, owner_id, other_id)
    _take_out(tx, groups, other_id, owner_id)
    for group_id in groups:  # a teacher may have tried out their class from another device
        first = challenges.find(tx, challenges.codes(tx, group_id)[0])
        if first and first.maker_id == owner_id and first.options.maker_watches:
            joining.drop_entries(tx, group_id, owner_id)
            challenges.drop_member(tx, group_id, owner_id)
    challenges.readmit_maker(tx, owner_id)  # they may have removed their own other record
    return bool(groups)


def _pool_entries(tx: Tx, group_id: int, owner_id: int, other_id: int) -> None:
    """In each round that both are in, give both entries all that either has seen and tried."""
    ours = {one.code: entry for one, entry in entries.in_group(tx, owner_id, group_id)}
    for challenge, theirs in entries.in_group(tx, other_id, group_id):
        if own := ours.get(challenge.code):
            for player_id in (owner_id, other_id):
                entries.mark_seen(tx, challenge.code, player_id, max(own.seen, theirs.seen))
                tried = sums.together(own.wrong_sums, theirs.wrong_sums)
                entries.save_wrong_sums(tx, challenge.code, player_id, tried)


def forget_some(tx: Tx, player_id: int) -> bool:
    """Take a player out of one step's worth of groups. Return whether there may be more."""
    groups = _some_groups(tx, player_id)
    challenges.drop_unshared(tx, groups, player_id)
    _take_out(tx, groups, player_id, None)
    return len(groups) == GROUPS_A_STEP
