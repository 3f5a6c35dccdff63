"""Being in a group: joining it, leaving it, and what a member or its maker can change."""

import time

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal, Refusal
from app.engine.phrases import Phrase
from app.machinery.limits import PLAYERS_A_CHALLENGE
from app.services import preferences
from app.services.challenges import finishes
from app.services.identity import add_player, find_player
from app.store import activity, challenges, entries
from app.store.challenges import Challenge, Challenger, Options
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


def locked(tx: Tx, token: str, code: str) -> tuple[Player | None, Challenge]:
    """Lock the player and then a challenge's group, and read both afresh."""
    player = find_player(tx, token)
    challenges.lock(tx, [load(tx, code).group_id])
    return player, load(tx, code)


def _own_membership(tx: Tx, token: str, code: str) -> tuple[Challenge, Challenger]:
    player, found = locked(tx, token, code)
    member = challenges.member(tx, found.group_id, player.id) if player else None
    if member is None or member.removed:
        raise Illegal(Phrase("not in challenge"))
    return found, member


def _save(tx: Tx, group_id: int, member: Challenger) -> None:
    challenges.save_member(tx, group_id, member.player_id, member)
    challenges.touch(tx, group_id)


def join(
    tx: Tx, token: str, code: str, name: str | None, shares: bool | None, now: float
) -> Challenge:
    """Enter a challenge. With no `name`, a member keeps theirs, and others use their last.

    A new member `shares` their dailies with the group, unless they say no.
    """
    player = find_player(tx, token) or add_player(tx, token, now)
    _, joined = locked(tx, token, code)
    member = challenges.member(tx, joined.group_id, player.id)
    if member and member.removed:
        raise Illegal(Phrase("removed from challenge"))
    if player.id == joined.maker_id and joined.options.maker_watches:
        raise Illegal(Phrase("maker does not play"))
    if _has_watched(joined, player):
        raise Illegal(Phrase("maker has watched"))
    if member is None:
        if challenges.size(tx, joined.group_id) >= PLAYERS_A_CHALLENGE:
            raise Illegal(Phrase("challenge full", most=PLAYERS_A_CHALLENGE))
        challenges.add_member(tx, joined.group_id, player.id, preferences.of(player).name)
        _enter_other_rounds(tx, joined, player, now)
    if name is not None:
        rename(tx, token, code, name, now)
    if shares is not None:
        share_dailies(tx, token, code, shares)
    enter(tx, joined, player, now)
    if joined.phase(now) in ("countdown", "running"):
        activity.mark_present(tx, code, [player.id], now)
    return joined


def _has_watched(challenge: Challenge, player: Player) -> bool:
    return bool(challenge.maker_watched) and player.id == challenge.maker_id


def _enter_other_rounds(tx: Tx, joined: Challenge, player: Player, now: float) -> None:
    """Enter a new member in the latest round too, and in any whose deal they have finished."""
    rounds = challenges.rounds(tx, joined.group_id)
    for other in rounds:
        if other.code != joined.code and (
            other is rounds[-1] or finishes.first_finish(tx, player.id, other.game, int(other.deal))
        ):
            enter(tx, other, player, now)
            entries.mark_seen(tx, other.code, player.id, load(tx, other.code).version)


def enter(tx: Tx, joined: Challenge, player: Player, now: float) -> None:
    """Enter a member in a round. Its results so far were on its page, so they are no news."""
    if _has_watched(joined, player):
        return
    if not entries.find(tx, joined.code, player.id):
        entries.add(tx, joined.code, player.id, now, challenges.touch(tx, joined.group_id))
    finishes.update(tx, player.id, joined.game, int(joined.deal))


def rename(tx: Tx, token: str, code: str, name: str, now: float) -> None:
    """Change a member's name, in every round."""
    found, member = _own_membership(tx, token, code)
    if name != member.name:
        _save(tx, found.group_id, member._replace(name=name))
    preferences.change(tx, token, {"name": name}, now)


def share_dailies(tx: Tx, token: str, code: str, shares: bool) -> None:
    """Let the group see a member's results on the daily deals, or keep them private."""
    found, member = _own_membership(tx, token, code)
    if shares != member.shares_dailies:
        _save(tx, found.group_id, member._replace(shares_dailies=int(shares)))


def drop_entries(tx: Tx, group_id: int, player_id: int) -> None:
    """Take a player out of every round, and end any race that was waiting only for them."""
    entered, now = entries.in_group(tx, player_id, group_id), time.time()
    entries.drop(tx, group_id, player_id)
    for race in (one for one, _ in entered if one.phase(now) == "running"):
        has_results = any(entry.finish for entry in entries.best_first(tx, race.code))
        if has_results and not activity.anyone_is_racing(tx, race.code):
            finishes.close_race(tx, race, now)


def leave(tx: Tx, token: str, code: str) -> bool:
    """Leave every round, and return whether the challenge is still there.

    Their games stay theirs, so joining again brings the same results back, except in races.
    """
    player, found = locked(tx, token, code)
    member = challenges.member(tx, found.group_id, player.id) if player else None
    if member and not member.removed:
        drop_entries(tx, found.group_id, member.player_id)
        challenges.drop_member(tx, found.group_id, member.player_id)
        challenges.touch(tx, found.group_id)
        if found.maker_id is None:
            challenges.drop_unshared(tx, [found.group_id], member.player_id)
    return challenges.find(tx, code) is not None


def remove(tx: Tx, token: str, code: str, number: int) -> None:
    player, found = locked(tx, token, code)
    if player is None or player.id != found.maker_id:
        raise Illegal(Phrase("maker removes"))
    for member in challenges.members(tx, found.group_id):
        if member.number == number:
            if member.player_id == player.id:
                raise Illegal(Phrase("leave instead"))
            drop_entries(tx, found.group_id, member.player_id)
            _save(tx, found.group_id, member._replace(name="", removed=1))


def change_options(tx: Tx, token: str, code: str, changes: dict[str, str | int]) -> None:
    """Change some of a group's options. A maker who chooses to watch stops being a member."""
    player, found = locked(tx, token, code)
    if player is None or player.id != found.maker_id:
        raise Illegal(Phrase("maker only"))
    options = Options._make((found.options._asdict() | changes).values())
    challenges.save_options(tx, found.group_id, options)
    challenges.touch(tx, found.group_id)
    if options.maker_watches:
        leave(tx, token, code)
