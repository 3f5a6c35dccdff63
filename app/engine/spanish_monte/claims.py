"""Moving a seat to another browser. It asks, and the host or the seat's own holder answers."""

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte.table import Claim, Table

_MOST_AN_ASKER = 4


def can_be_claimed(table: Table, member: int) -> bool:
    has_seat = table.seat_of(member) is not None or table.kept_seat(member) is not None
    return has_seat and table.phase != "over"


def waiting(table: Table) -> dict[int, Claim]:
    """By number, those that could still be allowed."""
    return {
        number: claim
        for number, claim in enumerate(table.claims, 1)
        if claim.state == "waiting" and can_be_claimed(table, claim.member)
    }


def host_may_answer(table: Table, claim: Claim) -> bool:
    """A stranger can take a bot's seat and wait to become host, but not then take another's."""
    host = table.seat_of(table.host)
    if host is None or table.host == claim.member:
        return False
    came_late = bool(table.seats[host].first_coup or table.seats[host].bot)
    return table.host < claim.member or not came_late


def may_answer(table: Table, index: int, claim: Claim) -> bool:
    member = table.seats[index].member
    return member == claim.member or (member == table.host and host_may_answer(table, claim))


def ask(table: Table, claim: Claim) -> Table:
    """It takes the place of any earlier request by the same asker."""
    if not can_be_claimed(table, claim.member):
        raise Illegal(Phrase("match over" if table.phase == "over" else "no such player"))
    if sum(old.asker == claim.asker for old in table.claims) >= _MOST_AN_ASKER:
        raise Illegal(Phrase("asked too often"))
    return table._replace(claims=(*drop(table, claim.asker).claims, claim))


def drop(table: Table, asker: int) -> Table:
    claims = (
        old._replace(state="dropped") if old.asker == asker and old.state == "waiting" else old
        for old in table.claims
    )
    return table._replace(claims=tuple(claims))


def answer(table: Table, index: int, number: int, *, allow: bool) -> Table:
    """Allowing one request refuses the others for that seat."""
    claim = waiting(table).get(number)
    if claim is None:
        raise Illegal(Phrase("no such claim"))
    if not may_answer(table, index, claim):
        raise Illegal(Phrase("not yours to answer"))
    claims = list(table.claims)
    for rival, other in waiting(table).items():
        if allow and other.member == claim.member:
            claims[rival - 1] = other._replace(state="refused")
    claims[number - 1] = claim._replace(state="allowed" if allow else "refused")
    return table._replace(claims=tuple(claims))
