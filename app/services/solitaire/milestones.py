"""A player's milestones: all that they have, and what is worth a cheer in their latest win."""

from calendar import monthrange
from collections import Counter
from datetime import date
from itertools import groupby
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.figures import Figures
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services.identity import find_player
from app.services.solitaire.daily import FIRST_DAY
from app.store import dailies, games, stats
from app.store.games import SavedGame
from app.store.players import Player
from app.store.stats import OVERALL
from app.store.transaction import Tx

_STREAKS = (3, 5, 10, 20, 30, 50, 100)
_WINS = (10, 25, 50, 100, 250, 500, 1000)


class Series(NamedTuple):
    """Milestones of one kind: the numbers that have been reached, and the next."""

    reached: list[int]
    next: int | None


class Milestones(NamedTuple):
    wins: Series
    streaks: Series  # in any one game
    games_won: list[Solitaire]
    months: list[tuple[date, Solitaire]]  # in which every daily was won, the latest first
    was_reset: bool


def collect(tx: Tx, token: str) -> Milestones:
    player = find_player(tx, token)
    figures = stats.find(tx, player.id) if player else {}
    overall = figures.pop(OVERALL, Figures())
    months = [
        (month, rules)
        for rules in GAMES.values()
        if player and rules.takes_skill
        for month in whole_months(tx, player, rules, FIRST_DAY, date.max)
    ]
    return Milestones(
        _series((1, *_WINS), overall.wins),
        _series(_STREAKS, max((one.best_streak for one in figures.values()), default=0)),
        [rules for slug, rules in GAMES.items() if figures.get(slug, Figures()).wins],
        sorted(months, key=lambda badge: badge[0], reverse=True),
        bool(player and player.reset_place),
    )


def _series(numbers: tuple[int, ...], figure: int) -> Series:
    ahead = [number for number in numbers if number > figure]
    return Series([number for number in numbers if number <= figure], min(ahead, default=None))


def whole_months(tx: Tx, player: Player, rules: Solitaire, first: date, last: date) -> list[date]:
    """The first day of each month, within those dates, in which every daily of a game was won."""
    outcomes = dailies.outcomes(tx, player.id, rules.slug, first, last)
    wins = Counter(day.replace(day=1) for day, outcome in outcomes.items() if outcome == "won")
    return [month for month, count in wins.items() if count == _last_day(month).day]


def completes_month(tx: Tx, player: Player, rules: Solitaire, day: date) -> bool:
    return bool(whole_months(tx, player, rules, day.replace(day=1), _last_day(day)))


def _last_day(within: date) -> date:
    return within.replace(day=monthrange(within.year, within.month)[1])


def reached(tx: Tx, player: Player, saved: SavedGame, figures: dict[str, Figures]) -> list[Phrase]:
    """One milestone and one personal best at most. The figures speak only for the latest result."""
    result = saved.result
    if not (result and result.won and player.reset_place < result.place == player.latest_place):
        return []
    here, overall, cheers = figures[saved.game], figures[OVERALL], []
    streak = here.current_streak
    # After a reset, the figures can't tell whether a win is the first.
    is_first = here.wins == 1 and not player.reset_place
    if is_first and overall.wins == 1:
        cheers.append(Phrase("first win"))
    elif here.wins == 1 and all(figures.get(slug, Figures()).wins for slug in GAMES):
        cheers.append(Phrase("every game won"))
    elif is_first:
        cheers.append(Phrase("first win here"))
    elif streak in _STREAKS:
        cheers.append(Phrase("streak reached", count=streak))
    elif overall.wins in _WINS:
        cheers.append(Phrase("wins reached", count=overall.wins))
    if here.clean_wins > 1 and result.clean and result.seconds == here.fastest_clean:
        cheers.append(Phrase("fastest win"))
    elif streak == here.best_streak > 1 and streak not in _STREAKS:
        # The figures can't tell a new best from an equalled one. Few games get this far.
        left = games.cards_left(tx, player.id, saved.game, player.reset_place, here.played)
        earlier = list(left)[streak:]
        if all(lost or len(list(run)) < streak for lost, run in groupby(earlier, bool)):
            cheers.append(Phrase("best streak", count=streak))
    return cheers
