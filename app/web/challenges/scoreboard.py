"""A challenge's standings as templates see them: names, ranks, and results in words."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.machinery.limits import PLAYERS_A_CHALLENGE
from app.services.challenges.standings import Standings
from app.services.names import likeness
from app.services.solitaire.results import Aids
from app.store.challenges import Challenger
from app.store.entries import Entry, Finish
from app.web.context import deal_path
from app.web.language.wording import Language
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
    is_new: bool
    first_places: int


def name_of(lang: Language, who: Challenger | Entry) -> str:
    return who.name or lang.gettext("Player {number}", number=who.number)


def finish_line(lang: Language, finish: Finish) -> str:
    aids = Aids(finish.hints, finish.undos, finish.restarts)
    return result_line(lang, finish.cards_left, aids, finish.moves)


def _names(lang: Language, members: list[Challenger]) -> dict[int, str]:
    """Name each member, by player id. Two Anas get their numbers, to tell them apart."""
    names = {member: name_of(lang, member) for member in members}
    while len(holders := Counter(map(_likeness, names.values()))) < len(names):
        for member, name in names.items():
            if holders[_likeness(name)] > 1:
                names[member] = f"{name} ({member.number})"
    return {member.player_id: name for member, name in names.items()}


class Scoreboard:
    def __init__(self, lang: Language, found: Standings) -> None:
        challenge = found.challenge
        self.found, self.challenge = found, challenge
        self.rules = GAMES[challenge.game]
        self.path = f"/challenges/{challenge.code}"
        self.deal_path = deal_path(self.rules, int(challenge.deal))
        self.names = _names(lang, found.members)
        self.is_maker = found.viewer is not None and found.viewer == challenge.maker_id
        self.maker = next((m.name for m in found.members if m.player_id == challenge.maker_id), "")
        self.member = next((m for m in found.members if m.player_id == found.viewer), None)
        self.is_full = not self.member and len(found.members) >= PLAYERS_A_CHALLENGE
        self.has_rematch = len(found.rounds) > challenge.round

        seen = found.own.seen if found.own else None
        ranks: dict[int, int] = {}
        self.rows = []
        for place, entry in enumerate(found.entries, 1):
            finish, is_you = entry.finish, entry.player_id == found.viewer
            self.rows.append(
                Row(
                    entry.number,
                    self.names[entry.player_id],
                    ranks.setdefault(finish.score, place) if finish else None,
                    finish,
                    finish_line(lang, finish) if finish else lang.gettext("No result yet"),
                    is_you,
                    seen is not None and not is_you and (entry.arrived or 0) > seen,
                    found.first_places.get(entry.player_id, 0),
                )
            )
        self.finished = [row for row in self.rows if row.finish]
        self.best = self.finished[0] if self.finished else None
        self.you = next((row for row in self.rows if row.is_you), None)
        self.has_finished = bool(self.you and self.you.finish)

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
