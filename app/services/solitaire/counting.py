"""Counting a game that has ended: its result, its place among the others, and the figures.

Results stand in the order in which they were played. One that waited on a device with no signal
may belong before some that are already stored.
"""

from typing import NamedTuple

from app.engine.figures import Figures
from app.engine.game import Game
from app.services.solitaire import results
from app.store import dailies, games, players, stats
from app.store.games import Result, SavedGame
from app.store.players import Player
from app.store.transaction import Tx


class _Moment(NamedTuple):
    """How a record stood when a game ended."""

    latest_place: int
    before_reset: bool = False


def record(
    tx: Tx, player: Player, saved: SavedGame, game: Game, arrived_at: float
) -> tuple[Player, SavedGame]:
    """Counts a game that has just ended, unless it was practice."""
    then, won = _moment_of(tx, player, saved.played_at, arrived_at), game.status == "won"
    if saved.result is None:
        place = then.latest_place + 1
        player = _with_new_place(tx, player, place, then)
    elif won and _was_latest_loss(player, saved, then):
        place = saved.result.place
        games.keep_loss(tx, saved.id, saved.result)
    else:
        return player, saved
    result = results.result_of(game, saved.played_at, place, saved.seconds)
    if saved.result and (saved.result.score or 0) > (result.score or 0):
        result = result._replace(score=saved.result.score)
    games.save_result(tx, saved.id, result)
    if place > player.reset_place:
        _add_to_figures(tx, player, saved.game, result, rescued=saved.result)
    decided = saved._replace(result=result)
    dailies.recount(tx, dailies.marks_in(saved), dailies.marks_in(decided))
    return player, decided


def _moment_of(tx: Tx, player: Player, ended_at: float, arrived_at: float) -> _Moment:
    if ended_at >= arrived_at:
        return _Moment(player.latest_place)
    before_reset = ended_at < players.dates(tx, player.id).reset_at <= arrived_at
    if before_reset:
        places = range(1, player.reset_place + 1)
    else:
        places = range(player.reset_place + 1, player.latest_place + 1)
    latest = games.last_place_before(tx, player.id, places, ended_at, arrived_at)
    return _Moment(latest, before_reset)


def _was_latest_loss(player: Player, saved: SavedGame, then: _Moment) -> bool:
    """Whether its loss was the latest result, and not yet final, when the board was cleared."""
    loss = saved.result
    if loss is None or loss.won:
        return False
    was_final = saved.shown_at is not None and saved.shown_at <= saved.played_at
    was_reset = loss.place <= player.reset_place and not then.before_reset
    return loss.place == then.latest_place and not (was_final or was_reset)


def _with_new_place(tx: Tx, player: Player, place: int, then: _Moment) -> Player:
    if place <= player.latest_place:
        games.make_room(tx, player.id, place)
    player = player._replace(
        latest_place=player.latest_place + 1, reset_place=player.reset_place + then.before_reset
    )
    players.save(tx, player)
    return player


def _add_to_figures(
    tx: Tx, player: Player, game: str, result: Result, rescued: Result | None
) -> None:
    before = stats.find(tx, player.id)
    is_late = result.place < player.latest_place
    in_order = games.outcomes(tx, player.id, player.reset_place) if is_late else ()
    for scope in (game, stats.OVERALL):
        figures = before.get(scope, Figures())
        figures = figures.without_latest_loss(rescued.seconds) if rescued else figures
        figures = results.counted(figures, result)
        if is_late:
            wins = (outcome == "won" for of, outcome in in_order if scope in (of, stats.OVERALL))
            figures = figures.with_streaks_of(wins)
        stats.save(tx, player.id, scope, figures)
