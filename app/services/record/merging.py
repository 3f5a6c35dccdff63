"""Making one record of two, with nothing lost. A plan comes first, so that it can be shown."""

import json
from collections import defaultdict
from typing import NamedTuple

from app.engine.cards import PACK
from app.engine.figures import Figures
from app.services.challenges import records
from app.services.learning import progress
from app.services.solitaire import results
from app.store import dailies, entries, games, notices, players, stats, tables
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx

MOST_LISTED = 10


class Entrant(NamedTuple):
    """One record's game of a deal."""

    saved: SavedGame
    from_here: bool  # from the record of the device that is joining
    was_reset: bool


class Version(NamedTuple):
    """An entrant, as it is told to the player."""

    outcome: str  # "won", "lost" or "unfinished"
    moves: int
    from_here: bool
    was_reset: bool


class Clash(NamedTuple):
    """A deal that both records have played."""

    game: str
    deal: str
    kept: Version
    practice: Version
    attempt: int  # of the one that becomes practice


class Report(NamedTuple):
    """What a merge changes. The figures are the overall ones."""

    games: int  # that the joining device brings
    tables: int
    here: Figures
    there: Figures
    together: Figures
    clashes: int
    listed: list[Clash]  # the latest few
    rescues_ended: list[tuple[str, str]]  # game and deal
    challenges: int = 0

    @property
    def deals(self) -> list[tuple[str, str]]:
        return [*((clash.game, clash.deal) for clash in self.listed), *self.rescues_ended]


class Plan(NamedTuple):
    owner: Player  # as they will be
    by_deal: list[list[Entrant]]  # the one that counts first
    places: dict[int, int]  # by game id
    figures: dict[str, Figures]


def _lost_for_good_before(loser: SavedGame, winner: SavedGame) -> bool:
    assert winner.result
    return loser.shown_at is not None and loser.shown_at <= winner.result.at


def _beats(one: Entrant, other: Entrant) -> bool:
    """Which of two games of a deal counts: the order in docs/rules.md."""
    mine, theirs = one.saved.result, other.saved.result
    if mine and theirs:
        if one.was_reset != other.was_reset:
            return other.was_reset
        if mine.won and not theirs.won:
            return not _lost_for_good_before(other.saved, one.saved)
        if theirs.won and not mine.won:
            return _lost_for_good_before(one.saved, other.saved)
        return mine.at <= theirs.at
    if mine or theirs:
        return bool(mine)
    return _progress(one.saved) >= _progress(other.saved)


def _progress(saved: SavedGame) -> tuple[int, int, float]:
    if not results.can_replay(saved):
        return -len(PACK), 0, saved.played_at
    game = results.replayed(saved)
    return -game.rules.cards_left(game.state), len(game.moves), saved.played_at


def _in_order(entrants: list[Entrant]) -> list[Entrant]:
    """Each record has one game that counts at most. What was practice stays practice."""
    rivals = [entrant for entrant in entrants if not entrant.saved.attempt]
    if len(rivals) == 2 and not _beats(*rivals):
        rivals.reverse()
    practice = sorted((e for e in entrants if e.saved.attempt), key=lambda e: e.saved.attempt)
    return [rivals[0], *practice, *rivals[1:]]


def plan(tx: Tx, owner: Player, other: Player) -> Plan:
    found: defaultdict[tuple[str, str], list[Entrant]] = defaultdict(list)
    for player in (owner, other):
        for saved in games.all_of(tx, player.id):
            was_reset = saved.result is not None and saved.result.place <= player.reset_place
            found[saved.game, saved.deal].append(Entrant(saved, player is other, was_reset))
    by_deal = list(map(_in_order, found.values()))

    # Results that either record had reset come first, so that one marker still leaves them out.
    in_time = sorted(
        (not was_reset, saved.result.at, saved.result.place, saved.id, saved.game, saved.result)
        for (saved, _, was_reset), *_ in by_deal
        if saved.result
    )
    places, figures = {}, defaultdict[str, Figures](Figures)
    for place, (counts, _, _, game_id, game, result) in enumerate(in_time, 1):
        places[game_id] = place
        for scope in (game, stats.OVERALL) if counts else ():
            figures[scope] = results.counted(figures[scope], result)

    chosen = json.loads(other.preferences) | json.loads(owner.preferences)
    merged = owner._replace(
        latest_place=len(in_time),
        reset_place=sum(not counts for counts, *_ in in_time),
        preferences=json.dumps(chosen, sort_keys=True),
    )
    return Plan(merged, by_deal, places, dict(figures))


def report(tx: Tx, owner: Player, other: Player, planned: Plan) -> Report:
    clashes = [same for same in planned.by_deal if len(same) > 1 and not same[-1].saved.attempt]
    latest = sorted(clashes, key=lambda same: -same[-1].saved.played_at)[:MOST_LISTED]
    return Report(
        games=sum(entrant.from_here for same in planned.by_deal for entrant in same),
        tables=len(tables.memberships(tx, other.id)),
        challenges=len(entries.of_player(tx, other.id)),
        here=stats.find(tx, other.id).get(stats.OVERALL, Figures()),
        there=stats.find(tx, owner.id).get(stats.OVERALL, Figures()),
        together=planned.figures.get(stats.OVERALL, Figures()),
        clashes=len(clashes),
        listed=[
            Clash(kept.saved.game, kept.saved.deal, _told(kept), _told(rest[-1]), len(rest))
            for kept, *rest in latest
        ],
        rescues_ended=[
            (kept.saved.game, kept.saved.deal)
            for kept, *rest in planned.by_deal
            if results.can_rescue(other if kept.from_here else owner, kept.saved)
            and (planned.places[kept.saved.id] != planned.owner.latest_place or _shown_at(rest))
        ],
    )


def _told(entrant: Entrant) -> Version:
    saved, result = entrant.saved, entrant.saved.result
    moves = result.moves if result else _progress(saved)[1]
    return Version(result.outcome if result else "unfinished", moves, *entrant[1:])


def _shown_at(entrants: list[Entrant]) -> list[float]:
    return [e.saved.shown_at for e in entrants if e.saved.shown_at is not None]


def carry_out(tx: Tx, planned: Plan, other: Player) -> None:
    owner = planned.owner
    for same in planned.by_deal:
        # A win shown in either record makes the loss final in the one that counts.
        if len(same) > 1 and (moments := _shown_at(same)):
            games.mark_shown(tx, same[0].saved.id, min(moments))
    attempts = {e.saved.id: attempt for same in planned.by_deal for attempt, e in enumerate(same)}
    apart = [*dailies.marks_of(tx, owner.id), *dailies.marks_of(tx, other.id)]
    games.give(tx, owner.id, attempts, planned.places)
    dailies.recount(tx, apart, dailies.marks_of(tx, owner.id))
    records.merge(tx, owner.id, other.id)
    progress.merge(tx, owner.id, other.id)
    stats.clear(tx, owner.id)
    for scope, total in planned.figures.items():
        stats.save(tx, owner.id, scope, total)
    tables.give_memberships(tx, owner.id, other.id)
    players.give_tokens(tx, owner.id, other.id)
    notices.give(tx, owner.id, other.id)
    players.delete(tx, other.id)
    players.save(tx, owner)
