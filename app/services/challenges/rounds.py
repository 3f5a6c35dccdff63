"""Making rounds: a challenge on a deal, a new group's first round, and a group's next."""

import secrets
import time
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.machinery.limits import ROUNDS_A_CHALLENGE
from app.services.caller import Caller
from app.services.challenges import joining, standings
from app.services.challenges.standings import Standings
from app.services.identity import add_player, find_player
from app.services.preferences import ADAPTIVE
from app.services.skill import suiting
from app.services.solitaire import dealing
from app.store import activity, challenges, entries
from app.store.challenges import Challenge, Options
from app.store.transaction import Tx

_TRIES_FOR_A_FRESH_DEAL = 5


class Wish(NamedTuple):
    """What a new round is to be. With no game or no level, it has that of the round before."""

    rules: Solitaire | None
    level: str | None
    is_race: bool


class Newcomer(NamedTuple):
    """How someone wants to appear in a group. None leaves either as it is, or as is usual."""

    name: str | None
    shares_dailies: bool | None


class _Round(NamedTuple):
    game: str
    deal: int
    level: str = ""
    is_race: bool = False


def _add(tx: Tx, group_id: int, number: int, new: _Round, starter: int, now: float) -> Challenge:
    code = secrets.token_hex(10)
    columns = {"game": new.game, "deal": str(new.deal), "level": new.level, "made_at": now}
    race = {"starter": starter, "starter_here_at": now} if new.is_race else {}
    challenges.add(tx, code, group_id=group_id, round=number, **columns, **race)
    challenges.touch(tx, group_id)
    return joining.load(tx, code)


async def _allow_a_round(caller: Caller) -> None:
    await caller.admit()
    caller.machinery.limits.spend_on("challenges", caller.network, caller.token)


async def challenge(
    caller: Caller, rules: Solitaire, deal: int, maker: Newcomer, *, separate: bool
) -> str:
    """Make a challenge on a deal, and return its code.

    Asking again gives the same one, unless it is to be for a `separate` group.
    """
    if not Game.replay(rules, deal).legal:
        raise Illegal(Phrase("nothing to play"))
    await _allow_a_round(caller)
    first = _Round(rules.slug, deal)
    return await caller.write(_make, first, Options(), maker, separate, time.time())


async def new_group(
    caller: Caller, rules: Solitaire, wish: Wish, options: Options, maker: Newcomer
) -> str:
    """Make a group whose first round is a new deal, and return that round's code."""
    await _allow_a_round(caller)
    first = await _deal(caller, rules, wish.level or "winnable", wish.is_race)
    return await caller.write(_make, first, options, maker, True, time.time())


def _make(
    tx: Tx, token: str, first: _Round, options: Options, maker: Newcomer, separate: bool, now: float
) -> str:
    player = find_player(tx, token) or add_player(tx, token, now)
    made = None if separate else challenges.made_by(tx, player.id, first.game, first.deal)
    if made is None:
        group_id = challenges.add_group(tx, player.id)
        challenges.save_options(tx, group_id, options)
        made = _add(tx, group_id, 1, first, 0 if options.maker_watches else 1, now)
    if not made.options.maker_watches:
        joining.join(tx, token, made.code, *maker, now)
    return made.code


async def _deal(caller: Caller, rules: Solitaire, level: str, is_race: bool) -> _Round:
    if level == ADAPTIVE:
        level = await suiting.next_level(caller, rules)
    return _Round(rules.slug, await dealing.new_deal(caller, rules, level), level, is_race)


async def rematch(caller: Caller, code: str, wish: Wish) -> str:
    """Return the code of the group's next round. Whoever asks first makes it, as they wish."""
    found, new = await caller.read(standings.find, code), None
    if not found.next_round:
        _check_next_round(found)
        await _allow_a_round(caller)
        new = await _next_deal(caller, found.challenge, wish)
    return await caller.write(_enter_next_round, code, new, time.time())


def _check_next_round(found: Standings) -> None:
    if not found.may_deal:
        raise Illegal(Phrase("maker deals" if found.member else "not in challenge"))
    if found.challenge.round >= ROUNDS_A_CHALLENGE:
        raise Illegal(Phrase("too many rounds", most=ROUNDS_A_CHALLENGE))


async def _next_deal(caller: Caller, played: Challenge, wish: Wish) -> _Round:
    """Deal the next round, if possible with cards that no member has played."""
    rules, database = wish.rules or GAMES[played.game], caller.machinery.database
    level = wish.level or played.level
    level = level or await dealing.level_of(caller, GAMES[played.game], int(played.deal))
    for _ in range(_TRIES_FOR_A_FRESH_DEAL):
        new = await _deal(caller, rules, level or "winnable", wish.is_race)
        if not await database.read(activity.is_begun_by_a_member, played.group_id, *new[:2]):
            break
    return new


def _enter_next_round(tx: Tx, token: str, code: str, new: _Round | None, now: float) -> str:
    player, played = joining.locked(tx, token, code)
    found = standings.seen_by(tx, played, player)
    if found.next_round:
        following = joining.load(tx, found.next_round)
    else:
        assert new, "no round is ever taken away"
        _check_next_round(found)
        starter = found.member.number if found.member else 0
        following = _add(tx, played.group_id, played.round + 1, new, starter, now)
        activity.stop_reminding(tx, played.code)
        entries.add_whole_group(tx, following.code, played.group_id, now)
    if player and found.member:
        joining.enter(tx, following, player, now)
    return following.code
