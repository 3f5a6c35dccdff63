"""Reading every round of a group for its maker, a round at a time, with others' moves first."""

from collections.abc import AsyncIterator

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.machinery.turnstile import PLAYER
from app.services.caller import Caller
from app.services.challenges import standings
from app.services.challenges.standings import Standings
from app.services.identity import find_player
from app.services.record.exporting import Gone
from app.store import challenges
from app.store.transaction import Tx


def rounds_to_download(tx: Tx, token: str, code: str) -> list[str]:
    found = standings.find(tx, token, code)
    if not found.is_maker:
        raise Illegal(Phrase("maker only"))
    return found.rounds


async def each_round(caller: Caller, codes: list[str]) -> AsyncIterator[Standings]:
    for code in codes:
        async with caller.machinery.turnstile.visit(PLAYER):
            found = await caller.read(_round, code)
        yield found


def _round(tx: Tx, token: str, code: str) -> Standings:
    challenge, player = challenges.find(tx, code), find_player(tx, token)
    if not (challenge and player):
        raise Gone
    return standings.seen_by(tx, challenge, player)
