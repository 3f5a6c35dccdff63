"""A challenge's standings as templates see them: names, ranks, and results in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.machinery.limits import PLAYERS_A_CHALLENGE
from app.services.challenges import sums
from app.services.challenges.standings import Standings
from app.services.names import likeness
from app.services.solitaire.results import Aids
from app.store.challenges import BEFORE_THE_START, Challenger
from app.store.entries import Entry, Finish
from app.web.context import deal_path
from app.web.language.wording import Language, clock
from app.web.solitaire.results import result_line

_BESIDE_YOU = 3
_LEADERS = 5
_likeness = lru_cache(maxsize=4096)(likeness)


class Row(NamedTuple):
    number: int
    name: str
    rank: int | None
    finish: Finish | None
    result: str
    is_you: bool
    progress: int | None  # the cards left, while they are playing
    is_new: bool = False
    first_places: int = 0
    wrong_sums: str = ""
    is_timed: bool = True  # False in a race, whose results tell their own time


class Racer(NamedTuple):
    """One player in the strip of a race."""

    number: int
    name: str
    cards_left: int | None  # None before their first move
    rank: int | None  # once they have finished


class WrongSum(NamedTuple):
    high: int
    low: int
    times: int
    players: int


def names_of(lang: Language, members: list[Challenger]) -> dict[int, str]:
    """Name each member, by player id. Two Anas get their numbers, to tell them apart."""
    names = {m: m.name or lang.gettext("Player {number}", number=m.number) for m in members}
    while len(holders := Counter(map(_likeness, names.values()))) < len(names):
        for member, name in names.items():
            if holders[_likeness(name)] > 1:
                names[member] = f"{name} ({member.number})"
    return {member.player_id: name for member, name in names.items()}


def ranks_of(scores: Iterable[int | None]) -> Iterator[int | None]:
    """Rank scores that are in order already. Equal ones share a rank."""
    ranks: dict[int, int] = {}
    for place, score in enumerate(scores, 1):
        yield None if score is None else ranks.setdefault(score, place)


def result_of(lang: Language, finish: Finish) -> str:
    aids = Aids(finish.hints, finish.undos, finish.restarts)
    return result_line(lang, finish.cards_left, aids, finish.moves)


def progress_line(lang: Language, cards_left: int | None) -> str:
    if cards_left is None:
        return lang.gettext("Not started")
    return lang.ngettext("Playing: {count} card left", "Playing: {count} cards left", cards_left)


def racers_among(lang: Language, entries: list[Entry], members: list[Challenger]) -> list[Racer]:
    """Return those who were at a race's start or have begun since, with the fewest cards first."""
    names = names_of(lang, members)
    racers = [
        Racer(
            it.number, names[it.player_id], it.finish.cards_left if it.finish else it.progress, rank
        )
        for it, rank in zip(entries, ranks_of(it.score for it in entries), strict=True)
        if it.finish or it.here_at or it.progress is not None
    ]
    return sorted(racers, key=lambda racer: (racer.cards_left is None, racer.cards_left))


class Scoreboard:
    def __init__(self, lang: Language, found: Standings) -> None:
        challenge = found.challenge
        self._lang, self.found, self.challenge = lang, found, challenge
        self.rules, self.options, self.phase = (
            GAMES[challenge.game],
            challenge.options,
            found.pulse.phase,
        )
        self.path = f"/challenges/{challenge.code}"
        self.is_waiting = self.phase in BEFORE_THE_START
        # Until a race starts, nothing may name its deal.
        self.deal_path = "" if self.is_waiting else deal_path(self.rules, int(challenge.deal))
        self.names = names_of(lang, found.members)
        self.maker = next((m.name for m in found.members if m.player_id == challenge.maker_id), "")
        self.member = found.member
        self.is_full = not self.member and len(found.members) >= PLAYERS_A_CHALLENGE
        self.has_sums = sums.has_sums(self.rules)

        self._seen = found.own.seen if found.own else None
        self.rows = list(map(self._row, found.entries, ranks_of(it.score for it in found.entries)))
        self.finished = [row for row in self.rows if row.finish]
        self.first = [row for row in self.finished if row.rank == 1]
        self.best = self.first[0] if self.first else None
        self.you = next((row for row in self.rows if row.is_you), None)
        self.has_finished = bool(self.you and self.you.finish)
        self.is_racing = self.phase == "running" and bool(self.you) and not self.has_finished

    def _row(self, entry: Entry, rank: int | None) -> Row:
        found, is_you = self.found, entry.player_id == self.found.viewer
        return Row(
            entry.number,
            self.names[entry.player_id],
            None if found.is_hidden else rank,
            entry.finish,
            self._result(entry),
            is_you,
            None if entry.finish else entry.progress,
            self._seen is not None and not is_you and (entry.arrived or 0) > self._seen,
            found.first_places.get(entry.player_id, 0),
            entry.wrong_sums,
            is_timed=not self.phase,
        )

    def _result(self, entry: Entry) -> str:
        lang, finish = self._lang, entry.finish
        if finish is None:
            if self.phase == "over":
                return lang.gettext("Did not race")
            if entry.wrong_sums and entry.progress is None:
                return lang.gettext("Playing: no move yet")
            return progress_line(lang, entry.progress)
        if not self.phase:
            return result_of(lang, finish)
        if finish.cards_left:
            return lang.ngettext("{count} card left", "{count} cards left", finish.cards_left)
        if finish.hints:
            return lang.gettext("Cleared with hints")
        return lang.gettext("Cleared {time} after the start", time=clock(finish.seconds or 0))

    @property
    def is_decided(self) -> bool:
        """Whether those in first place have won the round, and don't just lead it."""
        finish = self.best.finish if self.best else None
        if finish and self.phase:
            is_won_outright = not (finish.cards_left or finish.hints)
            return is_won_outright or (self.phase == "over" and len(self.finished) > 1)
        has_moved_on = self.found.next_round is not None and not self.anyone_is_playing
        is_over = len(self.finished) == len(self.rows) or has_moved_on
        return is_over and len(self.finished) > 1

    @property
    def anyone_is_playing(self) -> bool:
        return any(row.progress is not None for row in self.rows)

    @property
    def has_rivals(self) -> bool:
        """Whether "You won!" could be taken to mean that the viewer beat somebody."""
        return len(self.found.members) > 1

    @property
    def can_be_beaten(self) -> bool:
        finish = self.best.finish if self.best else None
        # Where removing cards is the only move, every win takes as many.
        wins_differ = self.rules.takers or self.rules.stock.can_be_pressed
        return not finish or bool(finish.cards_left or finish.aids or wins_differ)

    @property
    def shares_rank(self) -> bool:
        rank = self.you.rank if self.you else None
        return any(row.rank == rank and not row.is_you for row in self.finished)

    @property
    def beside_you(self) -> list[Row]:
        """The first few rows, with the viewer's among them whatever their rank."""
        first = self.rows[:_BESIDE_YOU]
        return first if self.you in first or not self.you else [*first[:-1], self.you]

    @property
    def others(self) -> list[tuple[str, int]]:
        """The rest of the group, by name and number."""
        return [(self.names[m.player_id], m.number) for m in self.found.members if m != self.member]

    @property
    def leaders(self) -> list[tuple[str, int]]:
        """The names of those with the most first places, and how many each has."""
        places = self.found.first_places
        ahead = sorted((one for one in self.names if one in places), key=lambda one: -places[one])
        return [(self.names[one], places[one]) for one in ahead[:_LEADERS]]

    @property
    def racers(self) -> list[Racer]:
        return racers_among(self._lang, self.found.entries, self.found.members)

    @property
    def pause_ms(self) -> int:
        """The least time between two fetches of a page, as each change is drawn for everyone."""
        return min(500 + 40 * len(self.found.members), 15_000)

    @cached_property
    def wrong_sums(self) -> list[WrongSum]:
        """The whole group's, with those that most players tried first."""
        each = [sums.counted(row.wrong_sums) for row in self.rows if row.wrong_sums]
        times = sum(each, Counter[sums.Sum]())
        players = Counter(pair for tried in each for pair in tried)
        found = (WrongSum(*pair, times[pair], players[pair]) for pair in times)
        return sorted(found, key=lambda wrong: (-wrong.players, -wrong.times, wrong))

    def sums_of(self, row: Row) -> list[tuple[sums.Sum, int]]:
        return sums.counted(row.wrong_sums).most_common()
