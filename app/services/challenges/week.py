"""How a group's members did on this week's daily deals, for those who share them."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.services.challenges import finishes, standings
from app.services.challenges.standings import Standings
from app.store import dailies
from app.store.entries import Finish
from app.store.games import SavedGame
from app.store.transaction import Tx


class Played(NamedTuple):
    """One member's game of one daily."""

    day: date
    game: str
    player_id: int
    finish: Finish | None  # their first ending
    progress: int | None


def days_of_week(today: date) -> list[date]:
    monday = today - timedelta(days=today.weekday())
    return [monday + timedelta(days=offset) for offset in range(7)]


def read(tx: Tx, token: str, code: str, today: date) -> tuple[Standings, list[Played]]:
    """Return a group, and the dailies from Monday to today that the viewer may know of."""
    found = standings.find(tx, token, code)
    if not found.belongs:
        raise Illegal(Phrase("not in challenge"))
    played = []
    for game, days in dailies.between(tx, list(GAMES), days_of_week(today)[0], today).items():
        attempts: dict[tuple[int, str], list[SavedGame]] = defaultdict(list)
        progress: dict[tuple[int, str], int | None] = {}
        shared = dailies.shared_in_group(tx, found.challenge.group_id, game, list(days))
        for player_id, cards_left, saved in sorted(shared, key=lambda row: row[2].attempt):
            if player_id == found.viewer or not found.is_hidden:
                attempts[player_id, saved.deal].append(saved)
                progress.setdefault((player_id, saved.deal), cards_left)
        for (player_id, deal), theirs in attempts.items():
            finish = finishes.first_among(theirs, is_recent=True)
            played.append(Played(days[deal], game, player_id, finish, progress[player_id, deal]))
    return found, played
