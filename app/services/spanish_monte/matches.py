"""What a player's tables add up to."""

from typing import NamedTuple

from app.services.identity import find_player
from app.services.spanish_monte import rooms
from app.store import tables
from app.store.tables import Member
from app.store.transaction import Tx


class Matches(NamedTuple):
    """A player's Spanish Monte record."""

    played: int = 0
    won: int = 0
    coups_won: int = 0
    best_gain: int | None = None
    name: str = ""  # the one they last used
    seated_at: tuple[str, ...] = ()  # codes of unfinished tables, the latest first


def find(tx: Tx, token: str) -> Matches:
    player = find_player(tx, token)
    found = summary(tables.memberships(tx, player.id) if player else [])
    unfinished = tables.find_many(tx, list(found.seated_at)) if found.seated_at else []
    playable = {saved.code for saved in unfinished if saved.rules_version == rooms.RULES_VERSION}
    return found._replace(seated_at=tuple(code for code in found.seated_at if code in playable))


def summary(theirs: list[Member]) -> Matches:
    counted = [member for member in theirs if member.counted]
    # By table: after a merge, one player may have held two seats at it.
    return Matches(
        played=len({member.code for member in counted if member.played}),
        won=len({member.code for member in counted if member.outcome == "won"}),
        coups_won=sum(member.coups_won for member in counted),
        best_gain=max((member.gain for member in counted if member.gain is not None), default=None),
        name=theirs[0].name if theirs else "",
        seated_at=tuple(dict.fromkeys(m.code for m in theirs if m.outcome is None)),
    )


def one_for_each_table(theirs: list[Member]) -> list[Member]:
    """The seat that counts at each table. After a merge, a player may have held two."""

    def weight(member: Member) -> tuple[bool, int, bool, bool]:
        return member.outcome is None, member.counted, member.outcome == "won", member.played

    by_table: dict[str, Member] = {}
    for member in theirs:
        by_table[member.code] = max(by_table.get(member.code, member), member, key=weight)
    return list(by_table.values())
