"""Reading challenges: who stands where, what is new, and each other's games."""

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
    first_places: dict[int, int]  # by player id
    rounds: list[str]
    viewer: int | None
    was_removed: bool = False
    has_played: bool = False  # the deal, to an ending


class News(NamedTuple):
    challenge: Challenge
    results: list[Entry]  # none if the news is the rematch itself
    has_more: bool  # in other challenges


class Listed(NamedTuple):
    """A challenge in a player's record."""

    challenge: Challenge
    entry: Entry
    rank: int | None
    players: int
    fresh: int


def _standings(tx: Tx, challenge: Challenge, player: Player | None) -> Standings:
    rounds = challenges.rounds(tx, challenge.group_id)
    return Standings(
        challenge,
        entries.best_first(tx, challenge.code),
        challenges.members(tx, challenge.group_id),
        entries.first_places(tx, challenge.group_id) if len(rounds) > 1 else {},
        rounds,
        player.id if player else None,
    )


def find(tx: Tx, token: str, code: str) -> Standings:
    challenge, player = load(tx, code), find_player(tx, token)
    found = _standings(tx, challenge, player)
    if player is None:
        return found
    member = challenges.member(tx, challenge.group_id, player.id)
    saved = games.find(tx, player.id, challenge.game, int(challenge.deal))
    return found._replace(
        was_removed=bool(member and member.removed), has_played=bool(saved and saved.result)
    )


def version(tx: Tx, _token: str, code: str) -> int:
    return load(tx, code).version


async def look(caller: Caller, code: str) -> Standings:
    """What a member is shown here stops being news. For anyone else, nothing is stored."""
    found = await caller.read(find, code)
    latest = max((entry.arrived or 1 for entry in found.entries), default=0)
    if any(entry.player_id == found.viewer and entry.seen < latest for entry in found.entries):
        await caller.write(_mark_seen, found.challenge)
    return found


def _mark_seen(tx: Tx, token: str, challenge: Challenge) -> None:
    if player := find_player(tx, token):
        entries.mark_seen(tx, challenge.code, player.id, challenge.version)


def dismiss_news(tx: Tx, token: str) -> None:
    if player := find_player(tx, token):
        for challenge, _ in entries.with_news(tx, player.id):
            entries.mark_seen(tx, challenge.code, player.id, challenge.version)


def on_deal(tx: Tx, player: Player, game: str, deal: int) -> Standings | None:
    """The challenge that they joined last, of those on this deal."""
    entered = entries.on_deal(tx, player.id, game, deal)
    return _standings(tx, entered[0].challenge, player) if entered else None


def news(tx: Tx, token: str) -> News | None:
    player = find_player(tx, token)
    found = entries.with_news(tx, player.id) if player else []
    if not found:
        return None
    challenge, entry = found[0]
    return News(challenge, entries.fresh(tx, found[0]) if entry.seen else [], len(found) > 1)


def listed(tx: Tx, entered: Entered) -> Listed:
    challenge, entry = entered
    players, ahead = entries.counts(tx, challenge.code, entry.finish.score if entry.finish else 0)
    rank = ahead + 1 if entry.finish else None
    return Listed(challenge, entry, rank, players, len(entries.fresh(tx, entered)))


def replay(tx: Tx, token: str, code: str, number: int) -> tuple[Standings, Replay]:
    """A member's game up to their first ending, for those who have one of their own."""
    found = find(tx, token, code)
    ended = [entry for entry in found.entries if entry.finish]
    if all(entry.player_id != found.viewer for entry in ended):
        raise Illegal(Phrase("finish to watch"))
    for entry in ended:
        if entry.number == number and entry.finish:
            game = results.replayed(games.by_id(tx, entry.finish.game_id), entry.finish.length)
            return found, finished.offered(tx, token, game, entry.finish.seconds, entry.player_id)
    raise Illegal(Phrase("no such entry"))
