"""What a game that has just ended did to its player's rating."""

from typing import NamedTuple

from app.engine.solitaire import Solitaire
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.skill import ratings
from app.services.solitaire.playing import OpenDeal
from app.store import games
from app.store.transaction import Tx

_PATIENCE = 0.2  # seconds


class RatingNews(NamedTuple):
    rating: int
    is_unsure: bool
    change: int | None  # None if it came from another game of the deal, which a merge brought
    was_aided: bool  # it was a win with help, a rescue included


def may_have_news(opened: OpenDeal) -> bool:
    return opened.standing == "decided" and opened.game.rules.takes_skill


async def of(caller: Caller, opened: OpenDeal) -> RatingNews | None:
    """None unless this is their latest result in the game. Raises `TimeoutError` if it's late."""
    rules, saved = opened.game.rules, opened.saved
    if not (saved and saved.result):
        return None
    if not await caller.read(_is_latest, rules, saved.id):
        return None
    standing = await ratings.current(caller, rules, _PATIENCE)
    if standing.waiting:
        raise TimeoutError
    rating, was_aided = standing.rating, saved.result.won and not saved.result.clean
    counted = standing.latest_id == saved.id and saved.lost_at is None  # a rescue changes nothing
    change = rating.value - rating.trend[-2] if counted else 0
    is_its_own = change >= 0 or not saved.result.clean
    return RatingNews(rating.value, rating.is_unsure, change if is_its_own else None, was_aided)


def _is_latest(tx: Tx, token: str, rules: Solitaire, game_id: int) -> bool:
    player = find_player(tx, token)
    latest = games.recent(tx, player.id, rules.slug, player.reset_place, 1) if player else []
    return [saved.id for saved in latest] == [game_id]
