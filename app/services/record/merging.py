"""Planning how to make one record of two, with nothing lost. The plan can be shown first."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice, starmap
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter

from app.engine.cards import PACK
from app.engine.figures import Figures
from app.services import preferences
from app.services.challenges import records
from app.services.solitaire import results
from app.store import dailies, entries, games, stats, tables
from app.store import two_records as both
from app.store.dailies import Mark
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import ROWS_A_STEP, Tx

T = TypeVar("T")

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


class SharedDeal(NamedTuple):
    """What becomes of a deal that both records have played."""

    game_ids: list[int]  # by attempt: the one that counts first
    shown_at: float | None  # a win shown in either record makes the loss final in that one
    uncounted: list[Mark]  # in a daily's totals


class Step(NamedTuple):
    """As many changes to games as one transaction makes."""

    deals: list[SharedDeal]
    places: list[tuple[int, int]]  # a game's id, and its new place


class Outcome(NamedTuple):
    owner: Player  # as they will be
    figures: dict[str, Figures]
    report: Report
    challenge_deals: list[tuple[str, str]]


class Plan(NamedTuple):
    outcome: Outcome
    steps: list[str]  # as JSON, which takes far less memory


REPORT, STEP = TypeAdapter(Report), TypeAdapter(Step)


def _lost_for_good_before(loser: SavedGame, winner: SavedGame) -> bool:
    assert winner.result
    return loser.shown_at is not None and loser.shown_at <= winner.result.at


def _beats(one: Entrant, other: Entrant) -> bool:
    """Whether `one` counts rather than `other`, of two games of a deal. See docs/rules.md."""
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
    """Order a deal's games from both records: the one that counts, then those of practice."""
    rivals = [entrant for entrant in entrants if not entrant.saved.attempt]
    if len(rivals) == 2 and not _beats(*rivals):
        rivals.reverse()
    practice = sorted((e for e in entrants if e.saved.attempt), key=lambda e: e.saved.attempt)
    return [rivals[0], *practice, *rivals[1:]]


class _Planner:
    """Plans a merge in one pass over both records, with few of their games in memory at a time."""

    def __init__(self, tx: Tx, owner: Player, other: Player) -> None:
        self.tx, self.owner, self.other = tx, owner, other
        self.steps: list[str] = []
        self.set_aside: set[int] = set()  # games that stop counting: one for each clash
        self.made_final: set[int] = set()
        self.listed: list[list[Entrant]] = []
        self.figures = defaultdict[str, Figures](Figures)
        self.latest_place = self.reset_place = self.latest_game = 0
        for deals in _in_steps(self._shared_deals(), ROWS_A_STEP // 4):
            self.steps.append(STEP.dump_json(Step(deals, [])).decode())
        for places in _in_steps(self._new_places(), ROWS_A_STEP):
            self.steps.append(STEP.dump_json(Step([], places)).decode())

    def _entrant(self, player_id: int, saved: SavedGame) -> Entrant:
        player = self.other if player_id == self.other.id else self.owner
        was_reset = saved.result is not None and saved.result.place <= player.reset_place
        return Entrant(saved, player is self.other, was_reset)

    def _shared_deals(self) -> Iterator[SharedDeal]:
        found = starmap(self._entrant, both.on_shared_deals(self.tx, self.owner, self.other))
        for _, entrants in groupby(found, lambda one: (one.saved.game, one.saved.deal)):
            kept, *rest = same = _in_order(sorted(entrants, key=lambda one: one.from_here))
            self.set_aside.add(rest[-1].saved.id)
            if _shown_at(rest):
                self.made_final.add(kept.saved.id)
            self.listed.append(same)
            self.listed.sort(key=lambda same: -same[-1].saved.played_at)
            del self.listed[MOST_LISTED:]
            yield SharedDeal(
                [one.saved.id for one in same],
                min(_shown_at(same), default=None),
                dailies.marks_in(rest[-1].saved),
            )

    def _new_places(self) -> Iterator[tuple[int, int]]:
        # Results that either record had reset come first, so that one marker still leaves them out.
        for game_id, game, counts, result in both.results_in_time(self.tx, self.owner, self.other):
            if game_id in self.set_aside:
                continue
            self.latest_place, self.latest_game = self.latest_place + 1, game_id
            self.reset_place += not counts
            for scope in (game, stats.OVERALL) if counts else ():
                self.figures[scope] = results.counted(self.figures[scope], result)
            if result.place != self.latest_place:
                yield game_id, self.latest_place

    def report(self) -> Report:
        tx, owner, other = self.tx, self.owner, self.other
        is_classic = preferences.of(owner).classic  # as the merged record will be
        return Report(
            games=both.count_games(tx, other.id),
            tables=len({member.code for member in tables.memberships(tx, other.id)}),
            challenges=len(entries.of_player(tx, other.id)),
            here=stats.find(tx, other.id).get(stats.OVERALL, Figures()),
            there=stats.find(tx, owner.id).get(stats.OVERALL, Figures()),
            together=self.figures.get(stats.OVERALL, Figures()),
            clashes=len(self.set_aside),
            listed=[
                Clash(kept.saved.game, kept.saved.deal, _told(kept), _told(rest[-1]), len(rest))
                for kept, *rest in self.listed
            ],
            rescues_ended=[
                (saved.game, saved.deal)
                for player in (owner, other)
                for saved in games.recent(tx, player.id, None, player.reset_place, 1)
                if results.can_rescue(player, saved) and saved.id not in self.set_aside
                if saved.id != self.latest_game or saved.id in self.made_final or is_classic
            ],
        )


def _in_steps(changes: Iterator[T], most: int) -> Iterator[list[T]]:
    while some := list(islice(changes, most)):
        yield some


def plan(tx: Tx, owner: Player, other: Player) -> Plan:
    planner = _Planner(tx, owner, other)
    merged = owner._replace(latest_place=planner.latest_place, reset_place=planner.reset_place)
    at_stake = records.deals_at_stake(tx, owner.id, other.id)
    return Plan(Outcome(merged, dict(planner.figures), planner.report(), at_stake), planner.steps)


def _told(entrant: Entrant) -> Version:
    saved, result = entrant.saved, entrant.saved.result
    moves = result.moves if result else _progress(saved)[1]
    return Version(result.outcome if result else "unfinished", moves, *entrant[1:])


def _shown_at(entrants: list[Entrant]) -> list[float]:
    return [e.saved.shown_at for e in entrants if e.saved.shown_at is not None]
