"""What a device keeps of one solitaire, so that it can be played with no signal."""

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import Refusal
from app.engine.game import Game
from app.engine.solitaire import Solitaire
from app.machinery.searches import Busy
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.preferences import ADAPTIVE
from app.services.skill import suiting
from app.services.solitaire import daily, dealing, playing, results
from app.services.solitaire.playing import OpenDeal
from app.store import games
from app.store.players import Player
from app.store.transaction import Tx

SPARES_A_REQUEST = 5
_GAMES_TO_RESUME = 5
_LATEST_GAMES = 100


class Supplies(NamedTuple):
    player_id: int  # 0 before their first move
    unplayed: OpenDeal  # how a new deal would look to them
    deals: list[tuple[OpenDeal, date | None]]  # the games to resume, and the dailies
    played: list[str]  # the solitaires that they play, on any device: the latest first
    is_complete: bool  # False if the coach was too busy to find a daily
    next_grade: str = ""  # of their next deal, if that follows their rating


async def gather(caller: Caller, rules: Solitaire, today: date) -> Supplies:
    """Tomorrow's daily is included before it has opened, since the signal may be gone by then."""
    days = [today, today + timedelta(days=1)] if rules.takes_skill else []
    dailies = []
    with suppress(Refusal):
        for day in days:
            dailies.append(await daily.deal_of(caller, rules, day))
    found = await caller.read(_read, rules, dailies, is_complete=len(dailies) == len(days))
    if found.unplayed.preferences.level == ADAPTIVE and rules.has_levels:
        return found._replace(next_grade=await suiting.next_level(caller, rules))
    return found


def _read(
    tx: Tx, token: str, rules: Solitaire, dailies: list[int], *, is_complete: bool
) -> Supplies:
    player, deals = find_player(tx, token), []
    unfinished = results.unfinished(tx, player, rules.slug, _GAMES_TO_RESUME) if player else []
    for deal in dict.fromkeys([*(int(saved.deal) for saved in unfinished), *dailies]):
        with suppress(Refusal):  # it was saved under other rules
            day = daily.day_in(deal) if deal in dailies else daily.day_of(tx, rules.slug, deal)
            deals.append((playing.open_deal(tx, token, rules, deal), day))
    player_id, played = (player.id, _solitaires_of(tx, player)) if player else (0, [])
    return Supplies(player_id, _unplayed_by(player, rules), deals, played, is_complete)


def _solitaires_of(tx: Tx, player: Player) -> list[str]:
    """Those among their latest games."""
    latest = {saved.game for saved in games.started_before(tx, player.id, None, _LATEST_GAMES)}
    last = playing.last_played(tx, player).slug
    return sorted((slug for slug in GAMES if slug in latest), key=last.__ne__)


def unplayed(tx: Tx, token: str, rules: Solitaire) -> OpenDeal:
    """Some deal that the player has not begun, for the look of their table."""
    return _unplayed_by(find_player(tx, token), rules)


def _unplayed_by(player: Player | None, rules: Solitaire) -> OpenDeal:
    return playing.opened_by(player, None, Game.replay(rules, 1))


async def spare_deals(caller: Caller, rules: Solitaire, level: str) -> dict[int, str]:
    """A few new deals, with their grades. Nothing is stored. A crowd of visitors comes first."""
    if caller.machinery.turnstile.is_crowded:
        raise Busy
    caller.machinery.limits.spend_on("spares", caller.network, caller.token)
    if level == ADAPTIVE:
        level = await suiting.next_level(caller, rules)
    listed = await dealing.listed_deals(caller, rules, level, SPARES_A_REQUEST)
    return listed or await caller.machinery.dealer.spares(rules, level, SPARES_A_REQUEST)
