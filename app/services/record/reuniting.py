"""Making one record again for a browser that has come to hold several tokens.

It is given a new token whenever it withholds its cookies, and may play under that for a while.
"""

from typing import NamedTuple

from app.services.identity import find_player, hashed, is_signed_out
from app.store import merges, notices, players
from app.store.merges import SavedMerge
from app.store.transaction import Tx


class Choice(NamedTuple):
    token: str  # the one to keep
    is_split: bool  # another still has a record or a notice, which `gather` must bring over


def _records(tx: Tx, tokens: list[str]) -> list[tuple[int, str]]:
    """Each record that the tokens lead to, as its id and one of them: the oldest record first."""
    found: dict[int, str] = {}
    for token in tokens:
        if player := find_player(tx, token):
            found.setdefault(player.id, token)
    return sorted(found.items())


def choose(tx: Tx, token: str, others: list[str]) -> Choice:
    """Choose the token to keep: the oldest record's, else a signed-out one, for its notice."""
    tokens = [token, *others]
    signed_out = [it for it in tokens if is_signed_out(tx, it)]
    if records := _records(tx, tokens):
        kept = records[0][1]
        return Choice(kept, is_split=len(records) > 1 or bool(set(signed_out) - {kept}))
    return Choice(signed_out[0] if signed_out else token, is_split=False)


def gather(tx: Tx, token: str, others: list[str]) -> None:
    """Begins to merge a newer record into the oldest. With none left, it brings over any notice."""
    tokens = [token, *others]
    holders = players.holding(tx, list(map(hashed, tokens)))
    players.lock_all(tx, [player.id for player in holders.values()])
    match _records(tx, tokens):
        case [(owner_id, kept), (other_id, _), *_]:
            merges.add(tx, SavedMerge(owner_id, other_id, hashed(kept)))
        case [(owner_id, kept)]:
            for other in tokens:
                if other != kept and is_signed_out(tx, other):
                    notices.hand_on(tx, hashed(other), hashed(kept), owner_id)
