"""What stands around a deal: figures, dailies, a challenge. Read for a page or an ending only."""

from datetime import date
from itertools import pairwise
from typing import NamedTuple

from app.engine.catalogue import DEFAULT_GAME
from app.engine.figures import Figures
from app.engine.game import Game
from app.engine.moves import STOCK
from app.engine.phrases import Phrase
from app.services.challenges import standings
from app.services.challenges.standings import Standings
from app.services.identity import find_player
from app.services.learning import progress
from app.services.preferences import EARLY_RESULTS
from app.services.solitaire import daily, milestones
from app.services.solitaire.daily import Others, Today
from app.services.solitaire.playing import OpenDeal
from app.store import games, stats
from app.store.players import Player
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
    offers_lesson: bool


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
        if day and milestones.completes_month(tx, player, rules, day):
            cheers.insert(0, Phrase("whole month"))
    return Surroundings(
        figures.get(rules.slug, Figures()),
        player.latest_place if player else 0,
        today,
        dailies,
        day,
        others,
        standings.on_deal(tx, player, rules.slug, deal) if player else None,
        cheers,
        _offers_lesson(tx, player, opened),
    )


def _offers_lesson(tx: Tx, player: Player | None, opened: OpenDeal) -> bool:
    """Before a player's very first move, and after an early loss by taking every pair."""
    if opened.game.rules != DEFAULT_GAME:
        return False
    if player is None:
        return True
    if opened.game.status == "lost":
        is_due = opened.standing == "decided" and player.latest_place <= EARLY_RESULTS
        is_due = is_due and _lost_by_taking_every_pair(opened.game)
    else:
        is_due = not (player.latest_place or games.started_before(tx, player.id, None, 1))
    return is_due and not progress.has_learnt(tx, player)


def _lost_by_taking_every_pair(game: Game) -> bool:
    """Whether it was played to its end, and never consolidated with a pair on the table."""
    rounds = pairwise(game.line)
    held_back = (game.rules.removals(one.state) for one, then in rounds if then.entry == STOCK)
    return not (game.resigned or any(held_back))
