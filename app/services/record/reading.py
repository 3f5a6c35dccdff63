"""Reading a player's record. Only the charts of all results grow with its length."""

from datetime import date
from typing import NamedTuple

from app.engine.catalogue import DEFAULT_GAME, GAMES
from app.engine.figures import Figures
from app.engine.solitaire import Solitaire
from app.services.challenges import listing
from app.services.challenges.listing import Group, Listed
from app.services.identity import find_player
from app.services.solitaire import daily, results
from app.services.solitaire.daily import Today
from app.services.spanish_monte import matches
from app.services.spanish_monte.matches import Matches
from app.store import findings, games, stats
from app.store import tables as saved_tables
from app.store.games import SavedGame
from app.store.tables import Member
from app.store.transaction import Tx

RECENT = 100
ALL = 2**31 - 1
PAGE = 25
_GROUPS_IN_THE_MENU = 3


class Overview(NamedTuple):
    figures: dict[str, Figures]  # by game; "" is overall
    cards_left: list[int]  # in counted results, the oldest first
    unfinished: list[SavedGame]
    matches: Matches
    challenges: list[Listed]
    calendar: tuple[dict[date, str], Today] | None
    is_stored: bool
    was_reset: bool


class History(NamedTuple):
    games: list[SavedGame]  # one page, the latest first
    has_older: bool
    rescue: SavedGame | None  # under way
    reset_place: int  # results up to here are out of the figures
    causes: dict[int, str | None]  # of the losses that have a review, by id; None until it is ready

    @property
    def unexplained(self) -> list[int]:
        return [game_id for game_id, cause in self.causes.items() if cause is None]


def overview(tx: Tx, token: str, rules: Solitaire | None, today: date, most: int) -> Overview:
    """Gather what the stats page shows, with the latest `most` results for its charts."""
    player, slug = find_player(tx, token), rules.slug if rules else None
    daily_game = rules or DEFAULT_GAME
    figures = stats.find(tx, player.id) if player else {}
    latest_first = games.cards_left(tx, player.id, slug, player.reset_place, most) if player else ()
    return Overview(
        figures,
        list(latest_first)[::-1],
        results.unfinished(tx, player, slug, 3) if player else [],
        matches.find(tx, token),
        [] if rules else listing.rounds(tx, token, 0, 3),
        daily.calendar(tx, token, daily_game, today) if daily_game.takes_skill else None,
        player is not None,
        bool(player and player.reset_place),
    )


def games_with_figures(tx: Tx, token: str) -> list[str]:
    player = find_player(tx, token)
    return list(stats.find(tx, player.id)) if player else []


def in_progress(tx: Tx, token: str) -> dict[str, SavedGame]:
    """The latest unfinished deal of each game."""
    player = find_player(tx, token)
    if player is None:
        return {}
    each = ({slug: rules.version} for slug, rules in GAMES.items())
    found = [saved for one in each for saved in results.without_rescue(tx, player, one, 1)]
    return {saved.game: saved for saved in reversed(results.with_rescue(tx, player, found))}


def games_menu(
    tx: Tx, token: str, today: date
) -> tuple[dict[str, SavedGame], Matches, dict[str, Today], list[Group]]:
    dailies = daily.every_game(tx, token, today)
    groups = listing.groups(tx, token, _GROUPS_IN_THE_MENU, lasting=False)
    return in_progress(tx, token), matches.find(tx, token), dailies, groups


def history(tx: Tx, token: str, before: int | None) -> History:
    player = find_player(tx, token)
    if player is None:
        return History([], False, None, 0, {})
    found = games.started_before(tx, player.id, before, PAGE + 1)
    rescue = results.rescue_under_way(tx, player)
    losses = findings.assessed(tx, [saved.id for saved in found[:PAGE] if _has_cause(saved)])
    causes = {game_id: loss.cause for game_id, loss in losses.items()}
    return History(found[:PAGE], len(found) > PAGE, rescue, player.reset_place, causes)


def _has_cause(saved: SavedGame) -> bool:
    """Whether it is a loss that a review can explain."""
    is_loss = saved.result is not None and not saved.result.won
    return is_loss and results.can_replay(saved) and GAMES[saved.game].takes_skill


def tables_sat_at(tx: Tx, token: str, first: int) -> tuple[Matches, list[Member], int | None]:
    """The figures, one page of tables, and where the next page starts."""
    player = find_player(tx, token)
    theirs, end = saved_tables.memberships(tx, player.id) if player else [], first + PAGE
    listed = matches.one_for_each_table(theirs)
    return matches.summary(theirs), listed[first:end], end if len(listed) > end else None
