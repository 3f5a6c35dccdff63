"""Short codes. One can be guessed, so it lasts a few hours, and wrong tries are limited."""

import time
from typing import Literal

from app.engine.errors import Illegal, Refusal
from app.engine.phrases import Phrase
from app.services import short_codes
from app.services.caller import Caller
from app.services.challenges import joining, standings
from app.services.challenges.standings import Standings
from app.store import challenges, invitations, tables
from app.store.invitations import Invitation
from app.store.transaction import Tx

HOURS_OPEN = 4


class NoSuchCode(Refusal):
    def __init__(self) -> None:
        super().__init__(Phrase("no such code", hours=HOURS_OPEN))


def _check(found: Standings) -> None:
    if not found.may_invite:
        raise Illegal(Phrase("maker only" if found.member else "not in challenge"))


async def show(caller: Caller, code: str) -> tuple[Standings, str | None]:
    """Return a group, and its short code if that is open."""
    found, short = await caller.read(_current, code, time.time())
    if short:
        caller.machinery.limits.known_codes[caller.network, short] = True
    return found, short


def _current(tx: Tx, token: str, code: str, now: float) -> tuple[Standings, str | None]:
    _check(found := standings.find(tx, token, code))
    invitation = invitations.of_group(tx, found.challenge.group_id, now)
    return found, invitation.code if invitation else None


def _group_to_invite_to(tx: Tx, token: str, code: str) -> int:
    player, challenge = joining.locked(tx, token, code)
    _check(standings.seen_by(tx, challenge, player))
    challenges.touch(tx, challenge.group_id)
    return challenge.group_id


def open_code(tx: Tx, token: str, code: str, now: float) -> None:
    """Give a group a short code. One that is open stays the same, and its hours start again."""
    group_id = _group_to_invite_to(tx, token, code)
    still_open = invitations.of_group(tx, group_id, now)
    short = still_open.code if still_open else short_codes.unused(tx, now)
    invitations.save(tx, Invitation(group_id, short, now + HOURS_OPEN * 3600))


def close_code(tx: Tx, token: str, code: str) -> None:
    invitations.drop(tx, _group_to_invite_to(tx, token, code))


async def follow(caller: Caller, typed: str) -> tuple[Literal["challenge", "table"], str]:
    """Return what a short code leads to, and that one's own code."""
    short, token = short_codes.tidy(typed), None if caller.is_new else caller.token
    with caller.machinery.limits.try_at_a_code(short, caller.network, token):
        return await caller.machinery.database.read(_find, short, time.time())


def _find(tx: Tx, short: str, now: float) -> tuple[Literal["challenge", "table"], str]:
    if invitation := invitations.find(tx, short, now):
        return "challenge", challenges.codes(tx, invitation.group_id)[-1]
    if tables.find(tx, short):
        return "table", short
    raise NoSuchCode
