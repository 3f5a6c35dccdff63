"""A group's dailies as templates see them: today's standings in each game, and the week's table."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.solitaire import Solitaire
from app.services.challenges.standings import Standings
from app.services.challenges.week import Played, days_of_week
from app.web.challenges.scoreboard import Row, names_of, progress_line, ranks_of, result_of
from app.web.language.wording import Language


class Week(NamedTuple):
    """One member's line in the week's table."""

    name: str
    is_you: bool
    wins: dict[date, int]  # on each day that they finished a daily

    @property
    def total(self) -> int:
        return sum(self.wins.values())


class WeekView:
    def __init__(self, lang: Language, found: Standings, played: list[Played], today: date) -> None:
        self._lang, self._found = lang, found
        self._names = names_of(lang, found.members)
        self._numbers = {member.player_id: member.number for member in found.members}
        self.today, self.days = today, days_of_week(today)
        sharing = {member.player_id for member in found.members if member.shares_dailies}
        self.private = len(found.members) - len(sharing)

        todays: dict[str, list[Played]] = defaultdict(list)
        wins: dict[int, dict[date, int]] = defaultdict(lambda: defaultdict(int))
        for one in played:
            if one.day == today:
                todays[one.game].append(one)
            if one.finish:
                wins[one.player_id][one.day] += not one.finish.cards_left
        self.games: list[tuple[Solitaire, list[Row]]] = [
            (rules, self._ranked(todays[slug])) for slug, rules in GAMES.items() if slug in todays
        ]
        weeks = (
            Week(name, player_id == found.viewer, dict(wins.get(player_id, {})))
            for player_id, name in self._names.items()
            if wins and player_id in sharing and (player_id == found.viewer or not found.is_hidden)
        )
        self.weeks = sorted(weeks, key=lambda week: -week.total)

    def _ranked(self, played: list[Played]) -> list[Row]:
        def order(one: Played) -> tuple[float, int]:
            return one.finish.score if one.finish else float("inf"), self._numbers[one.player_id]

        lang, best_first = self._lang, sorted(played, key=order)
        ranks = ranks_of(one.finish.score if one.finish else None for one in best_first)
        return [
            Row(
                self._numbers[one.player_id],
                self._names[one.player_id],
                None if self._found.is_hidden else rank,
                one.finish,
                result_of(lang, one.finish) if one.finish else progress_line(lang, one.progress),
                one.player_id == self._found.viewer,
                None if one.finish else one.progress,
            )
            for one, rank in zip(best_first, ranks, strict=True)
        ]
