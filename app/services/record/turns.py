"""The players who take turns on one device."""

from app.services import preferences
from app.services.identity import hashed
from app.store import challenges, players
from app.store.transaction import Tx


def names(tx: Tx, token: str, waiting: list[str], code: str) -> dict[str, str]:
    """Name each token that has a record: as in that challenge's group, or else as they last did."""
    tokens = [*waiting, token]
    holders = players.holding(tx, list(map(hashed, tokens)))
    challenge = challenges.find(tx, code)
    members = challenges.members(tx, challenge.group_id) if challenge else []
    in_group = {member.player_id: member.name for member in members}
    return {
        one: in_group.get(player.id) or preferences.of(player).name
        for one in tokens
        if (player := holders.get(hashed(one)))
    }
