"""Making one record of two, with nothing lost."""

import json
from collections import defaultdict

from app.engine.figures import Figures
from app.services.results import counted
from app.store import games, players, stats, tables
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx


def _precedence(saved: SavedGame) -> tuple[bool, bool, float]:
    """Of two games of one deal: finished beats unfinished, then the earlier result counts."""
    return (
        saved.attempt > 0,
        not saved.result,
        saved.result.at if saved.result else -saved.played_at,
    )


def merge(tx: Tx, owner: Player, other: Player) -> None:
    by_deal: defaultdict[tuple[str, str], list[SavedGame]] = defaultdict(list)
    before_a_reset = set()
    for player in (owner, other):
        for saved in games.all_of(tx, player.id):
            by_deal[saved.game, saved.deal].append(saved)
            if saved.result and saved.result.place <= player.reset_place:
                before_a_reset.add(saved.id)

    # A win seen in either record makes the loss final in the one that counts.
    for same_deal in by_deal.values():
        if len(same_deal) > 1 and any(saved.shown_a_win for saved in same_deal):
            games.save_marks(tx, min(same_deal, key=_precedence)._replace(shown_a_win=1))

    attempts = {
        saved.id: attempt
        for same_deal in by_deal.values()
        for attempt, saved in enumerate(sorted(same_deal, key=_precedence))
    }
    # Results that either record had reset come first, so that one marker still leaves them out.
    results = sorted(
        (saved.id not in before_a_reset, saved.result.at, saved.result.place, saved.id, saved)
        for same_deal in by_deal.values()
        for saved in same_deal
        if saved.result and not attempts[saved.id]
    )
    places, figures = {}, defaultdict[str, Figures](Figures)
    for place, (counts, *_, saved) in enumerate(results, 1):
        places[saved.id] = place
        if counts and saved.result:
            for scope in (saved.game, stats.OVERALL):
                figures[scope] = counted(figures[scope], saved.result)

    games.give(tx, owner.id, attempts, places)
    stats.clear(tx, owner.id)
    for scope, total in figures.items():
        stats.save(tx, owner.id, scope, total)
    tables.give_memberships(tx, owner.id, other.id)
    players.give_tokens(tx, owner.id, other.id)
    players.delete(tx, other.id)
    chosen = json.loads(other.preferences) | json.loads(owner.preferences)
    players.save(
        tx,
        owner._replace(
            latest_place=len(results),
            reset_place=len(before_a_reset & places.keys()),
            preferences=json.dumps(chosen, sort_keys=True),
        ),
    )
