"""Reading a challenge: who stands where, what the viewer may do there, and each other's games."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.services.caller import Caller
from app.services.challenges import pulses
from app.services.challenges.joining import load
from app.services.challenges.pulses import PRESENT_FOR, Pulse
from app.services.identity import find_player
from app.services.solitaire import finished, results
from app.services.solitaire.finished import Replay
from app.store import challenges, entries, games
from app.store.challenges import Challenge, Challenger
from app.store.entries import Entry
from app.store.players import Player
from app.store.transaction import Tx


class Standings(NamedTuple):
    """A challenge as one player sees it."""

    challenge: Challenge
    pulse: Pulse
    entries: list[Entry]  # the best first; only the viewer's own, if the ranking is hidden
    members: list[Challenger]  # of the group, who may not all be in this round
    rounds: list[str]  # their codes
    present: list[int]  # the ids of those in a race's lobby
    viewer: int | None
    member: Challenger | None  # the viewer
    was_removed: bool
    has_played: bool  # the deal, to an ending
    first_places: Mapping[int, int] = {}  # by player id; for the challenge's own page only

    @property
    def own(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.player_id == self.viewer), None)

    @property
    def next_round(self) -> str | None:
        return next(iter(self.rounds[self.challenge.round :]), None)

    @property
    def is_maker(self) -> bool:
        return self.viewer is not None and self.viewer == self.challenge.maker_id

    @property
    def belongs(self) -> bool:
        """Whether the viewer is one of the group: a member, or its maker."""
        return self.is_maker or self.member is not None

    @property
    def only_watches(self) -> bool:
        """Whether the viewer is a maker who runs the group without playing."""
        return self.is_maker and bool(self.challenge.options.maker_watches) and not self.own

    @property
    def is_hidden(self) -> bool:
        return hides_ranking(self.challenge, self.viewer)

    @property
    def may_watch(self) -> bool:
        """Whether the viewer may see others' moves, which would give the deal away."""
        return self.only_watches or bool(self.has_played and self.own)

    @property
    def may_deal(self) -> bool:
        is_kept = self.challenge.options.maker_deals and self.challenge.maker_id is not None
        return self.is_maker or (self.member is not None and not is_kept)

    @property
    def may_invite(self) -> bool:
        is_led = self.challenge.options.maker_watches and self.challenge.maker_id is not None
        return self.is_maker or (self.may_deal and not is_led)

    @property
    def starter(self) -> int | None:
        """The id of whoever made this race, unless they have left the group."""
        if self.challenge.starter == 0:
            return self.challenge.maker_id
        return next((m.player_id for m in self.members if m.number == self.challenge.starter), None)

    @property
    def runs_race(self) -> bool:
        return self.is_maker or (self.member is not None and self.viewer == self.starter)

    @property
    def may_start(self) -> bool:
        """Whether the viewer may begin the countdown. Any member can stand in for the starter."""
        is_vacant = self.pulse.starter_is_gone or self.starter is None
        return self.runs_race or (self.may_deal and is_vacant)

    @property
    def may_end(self) -> bool:
        """Whether the viewer may stop the race. A racer must finish first, so as not to cheat."""
        is_done = not self.own or self.own.finish is not None
        return is_done and (self.runs_race or (self.pulse.has_stalled and self.own is not None))


def hides_ranking(challenge: Challenge, viewer: int | None) -> bool:
    is_maker = viewer is not None and viewer == challenge.maker_id
    return bool(challenge.options.hides_ranking) and not is_maker


def seen_by(tx: Tx, challenge: Challenge, player: Player | None) -> Standings:
    now, viewer = time.time(), player.id if player else None
    everyone = entries.best_first(tx, challenge.code)
    is_hidden = hides_ranking(challenge, viewer)
    member = challenges.member(tx, challenge.group_id, viewer) if viewer else None
    saved = games.find(tx, viewer, challenge.game, int(challenge.deal)) if viewer else None
    return Standings(
        challenge,
        pulses.read(tx, [challenge], now)[challenge.code],
        [entry for entry in everyone if entry.player_id == viewer or not is_hidden],
        challenges.members(tx, challenge.group_id),
        challenges.codes(tx, challenge.group_id),
        [entry.player_id for entry in everyone if (entry.here_at or 0) > now - PRESENT_FOR],
        viewer,
        member if member and not member.removed else None,
        was_removed=bool(member and member.removed),
        has_played=bool(saved and saved.result),
    )


def find(tx: Tx, token: str, code: str) -> Standings:
    player = find_player(tx, token)
    found = seen_by(tx, load(tx, code), player)
    if len(found.rounds) > 1 and not found.is_hidden:
        return found._replace(first_places=entries.first_places(tx, found.challenge.group_id))
    return found


def pulse(tx: Tx, _token: str, code: str) -> Pulse:
    return pulses.read(tx, [load(tx, code)], time.time())[code]


async def note_seen(caller: Caller, shown: Standings) -> None:
    """Mark the results that a member was shown as seen. A rematch is news until it is played."""
    latest = max((entry.arrived or entries.OPENED for entry in shown.entries), default=0)
    if shown.own and shown.own.seen < latest and not shown.own.awaits_rematch:
        await caller.write_if_possible(mark_seen, shown.challenge.code, shown.challenge.version)


def mark_seen(tx: Tx, token: str, code: str, version: int) -> None:
    if player := find_player(tx, token):
        entries.mark_seen(tx, code, player.id, min(version, load(tx, code).version))


def on_deal(tx: Tx, player: Player, game: str, deal: int) -> Standings | None:
    """Return the player's latest challenge on a deal. A race comes first, then one with a rival."""
    entered = entries.on_deal(tx, player.id, game, deal)
    if len(entered) > 1:
        entered.sort(key=lambda one: (not one[0].is_race, not entries.results_since(tx, one, 0)))
    return seen_by(tx, entered[0].challenge, player) if entered else None


def news(tx: Tx, token: str) -> Standings | None:
    """Return one of the player's challenges that has news for them, if any has."""
    player = find_player(tx, token)
    found = entries.with_news(tx, player.id) if player else None
    return seen_by(tx, found.challenge, player) if found and found.challenge.game in GAMES else None


async def replay(caller: Caller, code: str, number: int) -> tuple[Standings, Replay]:
    """Return a member's game up to its first ending, to someone whom it can't help."""
    found, shown = await caller.read(_replay, code, number)
    if found.only_watches and not (found.has_played or found.challenge.maker_watched):
        await caller.machinery.database.write(challenges.change, code, maker_watched=1)
    return found, shown


def _replay(tx: Tx, token: str, code: str, number: int) -> tuple[Standings, Replay]:
    player = find_player(tx, token)
    found = seen_by(tx, load(tx, code), player)
    if not found.may_watch:
        raise Illegal(Phrase("finish to watch"))
    for entry in found.entries:
        if entry.number == number and entry.finish:
            game = results.replayed(games.by_id(tx, entry.finish.game_id), entry.finish.length)
            return found, finished.offered(tx, token, game, entry.finish.seconds, entry.player_id)
    raise Illegal(Phrase("ranking hidden" if found.is_hidden else "no such entry"))
