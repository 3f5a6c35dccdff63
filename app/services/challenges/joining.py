"""Making a challenge, joining it, leaving it, and its rematch."""

import secrets
import time

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal, Refusal
from app.engine.game import Game
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.machinery.limits import PLAYERS_A_CHALLENGE, ROUNDS_A_CHALLENGE
from app.services import preferences
from app.services.caller import Caller
from app.services.challenges import finishes
from app.services.identity import add_player, find_player
from app.services.solitaire import dealing
from app.store import challenges, entries
from app.store.challenges import Challenge, Challenger
from app.store.players import Player
from app.store.transaction import Tx


class NoSuchChallenge(Refusal):
    def __init__(self) -> None:
        super().__init__(Phrase("no such challenge"))


def load(tx: Tx, code: str) -> Challenge:
    challenge = challenges.find(tx, code)
    if challenge is None or challenge.game not in GAMES:
        raise NoSuchChallenge
    return challenge


def _locked(tx: Tx, code: str) -> Challenge:
    """Lock a challenge's group, and read it afresh. The player must be locked first."""
    challenges.lock(tx, [load(tx, code).group_id])
    return load(tx, code)


def _member(tx: Tx, group_id: int, player: Player | None) -> Challenger | None:
    """Return the player's membership of a group, unless they have none or were removed."""
    member = challenges.member(tx, group_id, player.id) if player else None
    return member if member and not member.removed else None


def _add_round(tx: Tx, group_id: int, number: int, deal: int) -> Challenge:
    challenges.add(tx, code := secrets.token_hex(10), group_id, number, deal)
    challenges.touch(tx, group_id)
    return load(tx, code)


async def challenge(
    caller: Caller, rules: Solitaire, deal: int, name: str | None, *, separate: bool
) -> str:
    """Make a challenge on a deal, and return its code.

    Asking again gives the same one, unless it is to be for a `separate` group.
    """
    if not Game.replay(rules, deal).legal:
        raise Illegal(Phrase("nothing to play"))
    await caller.admit()
    caller.machinery.limits.spend_on("challenges", caller.network, caller.token)
    return await caller.write(_make, rules, deal, name, separate, time.time())


def _make(
    tx: Tx, token: str, rules: Solitaire, deal: int, name: str | None, separate: bool, now: float
) -> str:
    player = find_player(tx, token) or add_player(tx, token, now)
    made = None if separate else challenges.made_by(tx, player.id, rules.slug, deal)
    made = made or _add_round(tx, challenges.add_group(tx, rules.slug, player.id), 1, deal)
    return join(tx, token, made.code, name, now).code


def join(tx: Tx, token: str, code: str, name: str | None, now: float) -> Challenge:
    """Enter a challenge. With no `name`, a member keeps theirs, and others use their last."""
    player = find_player(tx, token) or add_player(tx, token, now)
    joined = _locked(tx, code)
    member = challenges.member(tx, joined.group_id, player.id)
    if member and member.removed:
        raise Illegal(Phrase("removed from challenge"))
    if member is None:
        if challenges.size(tx, joined.group_id) >= PLAYERS_A_CHALLENGE:
            raise Illegal(Phrase("challenge full", most=PLAYERS_A_CHALLENGE))
        challenges.add_member(tx, joined.group_id, player.id, preferences.of(player).name)
        _enter_other_rounds(tx, joined, player, now)
    if name is not None:
        rename(tx, token, code, name, now)
    _enter(tx, joined, player, now)
    return joined


def _enter_other_rounds(tx: Tx, joined: Challenge, player: Player, now: float) -> None:
    """Enter a new member in the latest round too, and in any whose deal they have finished."""
    rounds = challenges.rounds(tx, joined.group_id)
    for other in rounds:
        if other.code != joined.code and (
            other is rounds[-1] or finishes.first_finish(tx, player.id, other.game, int(other.deal))
        ):
            _enter(tx, other, player, now)
            entries.mark_seen(tx, other.code, player.id, load(tx, other.code).version)


def _enter(tx: Tx, joined: Challenge, player: Player, now: float) -> None:
    if not entries.find(tx, joined.code, player.id):
        entries.add(tx, joined.code, player.id, now)
        challenges.touch(tx, joined.group_id)
    finishes.update(tx, player.id, joined.game, int(joined.deal))


def rename(tx: Tx, token: str, code: str, name: str, now: float) -> None:
    """Change a member's name, in every round."""
    player, group_id = find_player(tx, token), _locked(tx, code).group_id
    member = _member(tx, group_id, player)
    if member is None:
        raise Illegal(Phrase("not in challenge"))
    if name != member.name:
        challenges.save_member(tx, group_id, member.player_id, member._replace(name=name))
        challenges.touch(tx, group_id)
    preferences.change(tx, token, {"name": name}, now)


def leave(tx: Tx, token: str, code: str) -> bool:
    """Leave every round, and return whether the challenge is still there.

    Their games stay theirs, so joining again brings the same results back.
    """
    player, found = find_player(tx, token), _locked(tx, code)
    if member := _member(tx, found.group_id, player):
        entries.drop(tx, found.group_id, member.player_id)
        challenges.drop_member(tx, found.group_id, member.player_id)
        challenges.touch(tx, found.group_id)
        if found.maker_id is None:
            challenges.drop_unshared(tx, [found.group_id], member.player_id)
    return challenges.find(tx, code) is not None


def remove(tx: Tx, token: str, code: str, number: int) -> None:
    player, found = find_player(tx, token), _locked(tx, code)
    if player is None or player.id != found.maker_id:
        raise Illegal(Phrase("maker removes"))
    for member in challenges.members(tx, found.group_id):
        if member.number == number:
            if member.player_id == player.id:
                raise Illegal(Phrase("leave instead"))
            entries.drop(tx, found.group_id, member.player_id)
            gone = member._replace(name="", removed=1)
            challenges.save_member(tx, found.group_id, member.player_id, gone)
            challenges.touch(tx, found.group_id)


async def rematch(caller: Caller, code: str) -> str:
    """Return the code of the group's next round. Whoever asks first makes it."""
    played, exists = await caller.read(_has_rematch, code)
    deal = 0
    if not exists:
        caller.machinery.limits.spend_on("challenges", caller.network, caller.token)
        deal = await dealing.new_deal(caller, GAMES[played.game], "winnable")
    return await caller.write(_enter_next_round, code, deal, time.time())


def _has_rematch(tx: Tx, _token: str, code: str) -> tuple[Challenge, bool]:
    played = load(tx, code)
    return played, len(challenges.rounds(tx, played.group_id)) > played.round


def _enter_next_round(tx: Tx, token: str, code: str, deal: int, now: float) -> str:
    player, played = find_player(tx, token), _locked(tx, code)
    is_member = _member(tx, played.group_id, player) is not None
    if later := challenges.rounds(tx, played.group_id)[played.round :]:
        following = later[0]
    elif not is_member:
        raise Illegal(Phrase("not in challenge"))
    elif played.round >= ROUNDS_A_CHALLENGE:
        raise Illegal(Phrase("too many rounds", most=ROUNDS_A_CHALLENGE))
    else:
        following = _add_round(tx, played.group_id, played.round + 1, deal)
        entries.add_whole_group(tx, following.code, played.group_id, now)
    if player and is_member:
        _enter(tx, following, player, now)
    return following.code
