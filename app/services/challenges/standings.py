"""Reading challenges: who stands where, what is new, and each other's games."""

from collections.abc import Mapping
from typing import NamedTuple

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.services.caller import Caller
from app.services.challenges.joining import load
from app.services.identity import find_player
from app.services.solitaire import finished, results
from app.services.solitaire.finished import Replay
from app.store import challenges, entries, games
from app.store.challenges import Challenge, Challenger
from app.store.entries import Entered, Entry
from app.store.players import Player
from app.store.transaction import Tx


class Standings(NamedTuple):
    """A challenge as one player sees it."""

    challenge: Challenge
    entries: list[Entry]  # the best first
    members: list[Challenger]  # of the group, who may not all be in this round
    rounds: list[Challenge]
    viewer: int | None
    was_removed: bool = False
    has_played: bool = False  # the deal, to an ending
    first_places: Mapping[int, int] = {}  # by player id; for the challenge's own page only

    @property
    def own(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.player_id == self.viewer), None)


class Listed(NamedTuple):
    """A challenge in a player's record."""

    challenge: Challenge
    entry: Entry
    rank: int | None
    players: int
    fresh: list[Entry]  # the others' results that they have yet to see


def _standings(tx: Tx, challenge: Challenge, player: Player | None) -> Standings:
    return Standings(
        challenge,
        entries.best_first(tx, challenge.code),
        challenges.members(tx, challenge.group_id),
        challenges.rounds(tx, challenge.group_id),
        player.id if player else None,
    )


def find(tx: Tx, token: str, code: str) -> Standings:
    challenge, player = load(tx, code), find_player(tx, token)
    found = _standings(tx, challenge, player)
    if len(found.rounds) > 1:
        found = found._replace(first_places=entries.first_places(tx, challenge.group_id))
    if player is None:
        return found
    member = challenges.member(tx, challenge.group_id, player.id)
    saved = games.find(tx, player.id, challenge.game, int(challenge.deal))
    return found._replace(
        was_removed=bool(member and member.removed), has_played=bool(saved and saved.result)
    )


def version(tx: Tx, _token: str, code: str) -> int:
    return load(tx, code).version


async def note_seen(caller: Caller, shown: Standings) -> None:
    """Mark the results that a member was shown as seen. A rematch is news until it is played."""
    latest = max((entry.arrived or entries.OPENED for entry in shown.entries), default=0)
    if shown.own and shown.own.seen < latest and not shown.own.awaits_rematch:
        await caller.write_if_possible(mark_seen, shown.challenge.code, shown.challenge.version)


def mark_seen(tx: Tx, token: str, code: str, version: int) -> None:
    if player := find_player(tx, token):
        entries.mark_seen(tx, code, player.id, min(version, load(tx, code).version))


def on_deal(tx: Tx, player: Player, game: str, deal: int) -> Standings | None:
    """Return the player's latest challenge on a deal, preferring one with another's result."""
    entered = entries.on_deal(tx, player.id, game, deal)
    if len(entered) > 1:
        entered.sort(key=lambda one: not entries.results_since(tx, one, 0))
    return _standings(tx, entered[0].challenge, player) if entered else None


def news(tx: Tx, token: str) -> Listed | None:
    """Return one of the player's challenges that has news for them, if any has."""
    player = find_player(tx, token)
    found = entries.with_news(tx, player.id) if player else None
    return listed(tx, found) if found else None


def listed(tx: Tx, entered: Entered) -> Listed:
    challenge, entry = entered
    players, ahead = entries.counts(tx, challenge.code, entry.finish.score if entry.finish else 0)
    rank = ahead + 1 if entry.finish else None
    return Listed(challenge, entry, rank, players, entries.results_since(tx, entered, entry.seen))


def replay(tx: Tx, token: str, code: str, number: int) -> tuple[Standings, Replay]:
    """Return a member's game up to its first ending. The viewer must have finished too."""
    found = _standings(tx, load(tx, code), find_player(tx, token))
    if not (found.own and found.own.finish):
        raise Illegal(Phrase("finish to watch"))
    for entry in found.entries:
        if entry.number == number and entry.finish:
            game = results.replayed(games.by_id(tx, entry.finish.game_id), entry.finish.length)
            return found, finished.offered(tx, token, game, entry.finish.seconds, entry.player_id)
    raise Illegal(Phrase("no such entry"))
