"""What stands around a deal: figures, dailies, a challenge. Read for a page or an ending only."""

from datetime import date
from typing import NamedTuple

from app.engine.figures import Figures
from app.engine.phrases import Phrase
from app.services.challenges import standings
from app.services.challenges.standings import Standings
from app.services.identity import find_player
from app.services.solitaire import daily, milestones
from app.services.solitaire.daily import Others, Today
from app.services.solitaire.playing import OpenDeal
from app.store import stats
from app.store.transaction import Tx


class Surroundings(NamedTuple):
    figures: Figures  # of this game
    results: int  # in any solitaire, ever
    today: date
    dailies: dict[str, Today]  # this game's; at the end of a daily deal, every game's
    day: date | None  # if this deal is a daily
    others: Others | None
    challenge: Standings | None
    cheers: list[Phrase]


def read(tx: Tx, token: str, opened: OpenDeal, today: date) -> Surroundings:
    player, saved = find_player(tx, token), opened.saved
    rules, deal = opened.game.rules, opened.game.deal
    figures = stats.find(tx, player.id) if player else {}
    day = daily.day_of(tx, rules.slug, deal)
    dailies, others, cheers = {}, None, []
    if day and saved and saved.result and not opened.game.legal:
        dailies, others = daily.every_game(tx, token, today), daily.others(tx, saved)
    elif rules.takes_skill:
        dailies = {rules.slug: daily.standing(tx, player, rules, today)}
    if player and saved and opened.standing == "decided":
        cheers = milestones.reached(tx, player, saved, figures)
    return Surroundings(
        figures.get(rules.slug, Figures()),
        player.latest_place if player else 0,
        today,
        dailies,
        day,
        others,
        standings.on_deal(tx, player, rules.slug, deal) if player else None,
        cheers,
    )
