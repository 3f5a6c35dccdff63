"""The players who take turns on one device."""

from app.services.identity import hashed
from app.store import challenges, players
from app.store.challenges import Challenger
from app.store.players import Player
from app.store.transaction import Tx


def on_device(tx: Tx, token: str, waiting: list[str]) -> dict[str, Player]:
    """Return the player of each token that has a record, the oldest record first."""
    tokens = [*waiting, token]
    holders = players.holding(tx, list(map(hashed, tokens)))
    found = [(holders[hashed(one)], one) for one in tokens if hashed(one) in holders]
    return {one: player for player, one in sorted(found)}


def group_of(tx: Tx, _token: str, code: str) -> tuple[int | None, list[Challenger]]:
    """Return the id of a challenge's maker, and its members; nobody, if there is no such one."""
    found = challenges.find(tx, code)
    return (found.maker_id, challenges.members(tx, found.group_id)) if found else (None, [])
