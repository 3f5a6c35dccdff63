"""Two players' games at once: reading them to plan a merge, and handing them over."""

from collections.abc import Iterator

from sqlalchemy import Integer, bindparam, case, func, intersect, select, tuple_, update

from app.store.games import COLUMNS, Result, SavedGame, saved_in
from app.store.players import Player
from app.store.schema import games
from app.store.transaction import ROWS_A_STEP, Tx

_DEAL = games.c["game", "deal"]
_OWNERS, _OTHERS = (games.c.player_id == bindparam(whose) for whose in ("owner", "other"))
_EITHERS = games.c.player_id.in_([bindparam("owner"), bindparam("other")])
_SHARED_DEALS = intersect(
    *(select(*_DEAL).where(one).correlate(None) for one in (_OWNERS, _OTHERS))
)
_ON_SHARED_DEALS = (
    select(*COLUMNS, games.c.player_id)
    .where(_EITHERS, tuple_(*_DEAL).in_(_SHARED_DEALS))
    .order_by(*_DEAL)
)
_RESET_PLACE = case(
    (_OWNERS, bindparam("owner_reset", type_=Integer)),
    else_=bindparam("other_reset", type_=Integer),
)
_COUNTS = (games.c.result_place > _RESET_PLACE).label("counts")
_RESULTS_IN_TIME = (
    select(games.c.id, games.c.game, _COUNTS, *COLUMNS[-len(Result._fields) :])
    .where(_EITHERS, games.c.attempt == 0, games.c.result.is_not(None))
    .order_by(_COUNTS, *games.c["result_at", "result_place", "id"])
)
_COUNT = select(func.count()).where(_OTHERS)
_GIVE = update(games).where(games.c.id == bindparam("saved"))
_SET_ASIDE = _GIVE.values(result_place=case((games.c.result.is_not(None), 0)))
_SOME = select(games.c.id).where(_OTHERS).limit(ROWS_A_STEP).correlate(None)
_GIVE_SOME = update(games).where(games.c.id.in_(_SOME))


def on_shared_deals(tx: Tx, owner: Player, other: Player) -> Iterator[tuple[int, SavedGame]]:
    """Yield the games on deals that both have played, deal by deal, each with its player's id."""
    for row in tx.each(_ON_SHARED_DEALS, owner=owner.id, other=other.id):
        yield row[-1], saved_in(row)


def results_in_time(
    tx: Tx, owner: Player, other: Player
) -> Iterator[tuple[int, str, bool, Result]]:
    """Yield both records' results in order of time, those from before a reset first.

    Each is a game's id, its slug, whether it still counts, and its result.
    """
    resets = {"owner_reset": owner.reset_place, "other_reset": other.reset_place}
    for row in tx.each(_RESULTS_IN_TIME, owner=owner.id, other=other.id, **resets):
        yield row[0], row[1], row[2], Result._make(row[3:])


def count_games(tx: Tx, player_id: int) -> int:
    count: int = tx.value(_COUNT, other=player_id)
    return count


def give_as_attempts(tx: Tx, to_player: int, deals: list[list[int]]) -> None:
    """Hand games to a player. Each deal's list has the game that counts, then those of practice."""
    attempts = [(game_id, attempt) for ids in deals for attempt, game_id in enumerate(ids)]
    # Out of the way first, or two games of a deal would briefly share an attempt.
    tx.run_many(
        _GIVE, [{"saved": g, "player_id": to_player, "attempt": -1 - n} for g, n in attempts]
    )
    tx.run_many(_GIVE, [{"saved": g, "attempt": 0} for g, n in attempts if not n])
    tx.run_many(_SET_ASIDE, [{"saved": g, "attempt": n} for g, n in attempts if n])


def give_with_places(tx: Tx, to_player: int, places: list[tuple[int, int]]) -> None:
    tx.run_many(_GIVE, [{"saved": g, "player_id": to_player, "result_place": n} for g, n in places])


def give_some(tx: Tx, to_player: int, from_player: int) -> int:
    """Hand over one step's worth of games, unchanged, and return how many."""
    return tx.run(_GIVE_SOME, other=from_player, player_id=to_player)
