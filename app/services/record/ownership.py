"""The record is the player's: private links, joining by one, and resetting."""

import hmac
import time

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.services.caller import Caller
from app.services.identity import add_player, find_player, hashed
from app.services.record import merging
from app.services.record.merging import REPORT, Report
from app.store import merges, notices, players, stats, tables
from app.store.merges import SavedMerge
from app.store.players import Player
from app.store.transaction import Tx

_PATIENCE = 45  # seconds; nginx waits 60


def _stored(key: str) -> str:
    # Keys share the tokens' table. The prefix keeps a key from ever working as a cookie.
    return hashed(f"link:{key}")


def _key(token: str, player: Player) -> str:
    """Derive the private link's key from the device's token, as only the key's hash is stored."""
    salt = f"{player.id}:{player.links_replaced}"
    return hmac.new(token.encode(), salt.encode(), "sha256").hexdigest()[:32]


def private_key(tx: Tx, token: str, now: float, *, replace: bool = False) -> str:
    player = find_player(tx, token) or add_player(tx, token, now)
    if replace:
        player = player._replace(links_replaced=player.links_replaced + 1)
        players.save(tx, player)
        for dropped in players.drop_other_tokens(tx, player.id, hashed(token)):
            notices.leave(tx, dropped, player.id, "signed out")
    if notices.find(tx, hashed(token), "apart") is not None:
        clear_notice(tx, token)  # this is now their record, and may be on other devices
    key = _key(token, player)
    if players.find(tx, _stored(key)) is None:
        players.add_token(tx, player.id, _stored(key), now)
    return key


def replacement_key(tx: Tx, token: str) -> str | None:
    """This device's key, if the link has been replaced and the new one has been made."""
    player = find_player(tx, token)
    key = _key(token, player) if player and player.links_replaced else None
    return key if key and players.find(tx, _stored(key)) else None


def _owner_and_joiner(tx: Tx, token: str, key: str) -> tuple[Player, Player | None]:
    owner = players.find(tx, _stored(key))
    if owner is None:
        raise Illegal(Phrase("dead link"))
    return owner, find_player(tx, token)


def preview(tx: Tx, token: str, key: str) -> Report | None:
    """What opening the key's record would merge into it, if anything."""
    owner, here = _owner_and_joiner(tx, token, key)
    if here is None or here.id == owner.id:
        return None
    return merging.plan(tx, owner, here).outcome.report


async def open_record(caller: Caller, key: str) -> None:
    """This device joins the key's record, and brings along any games that it has."""
    await caller.admit()
    if owner_id := await caller.write(begin_joining, key, time.time()):
        await caller.wait_for_merge(owner_id, _PATIENCE)


def begin_joining(tx: Tx, token: str, key: str, now: float) -> int | None:
    """Join this device to the key's record. Return the owner's id if that began a merge."""
    both = players.holding(tx, [_stored(key), hashed(token)])
    players.lock_all(tx, [player.id for player in both.values()])
    owner, here = _owner_and_joiner(tx, token, key)
    if here is None:
        players.add_token(tx, owner.id, hashed(token), now)
        notices.leave(tx, hashed(token), owner.id, "joined")
    elif here.id != owner.id:
        merges.add(tx, SavedMerge(owner.id, here.id, hashed(token)))
        return owner.id
    return None


def just_joined(tx: Tx, token: str) -> tuple[bool, Report | None]:
    """Whether this device has yet to be told that it joined a record, and what was merged."""
    details = notices.find(tx, hashed(token), "joined")
    return details is not None, REPORT.validate_json(details) if details else None


async def news_of_joining(caller: Caller) -> tuple[bool, Report | None]:
    """Return what `just_joined` does, and clear the notice, so that it is told only once."""
    joined, merged = await caller.read(just_joined)
    if joined:
        await caller.write_if_possible(clear_notice)
    return joined, merged


def clear_notice(tx: Tx, token: str) -> None:
    notices.clear(tx, hashed(token))


def stay_apart(tx: Tx, token: str) -> None:
    notices.stay_apart(tx, hashed(token))


def reset(tx: Tx, token: str) -> None:
    """Starts the figures again. A result from before now stays out, even if it arrives later."""
    if player := find_player(tx, token):
        players.save(tx, player._replace(reset_place=player.latest_place))
        dates = players.dates(tx, player.id)._replace(reset_at=time.time())
        players.save_dates(tx, player.id, dates)
        stats.clear(tx, player.id)
        tables.stop_counting(tx, player.id)
