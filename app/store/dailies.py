"""Which deal belongs to which day, and how players did on it."""

from datetime import date

from sqlalchemy import and_, bindparam, case, func, insert, select

from app.store.locks import lock
from app.store.schema import dailies, games
from app.store.transaction import Tx

_FIND = select(dailies.c.deal).where(
    dailies.c.game == bindparam("game"), dailies.c.day == bindparam("day")
)
_ADD = insert(dailies)
_COUNTED = select(games.c.result).where(games.c.game == bindparam("game"), games.c.attempt == 0)
_TRIED_AND_WON = _COUNTED.with_only_columns(
    func.count(), func.count(case((games.c.result == "won", 1)))
).where(games.c.deal == bindparam("deal"))
_OUTCOMES = (
    _COUNTED.add_columns(dailies.c.day)
    .join_from(dailies, games, and_(games.c.game == dailies.c.game, games.c.deal == dailies.c.deal))
    .where(games.c.player_id == bindparam("player"))
    # Implied by the join, but it spares reading the player's other games.
    .where(games.c.deal.between(bindparam("lowest"), bindparam("highest")))
)


def find(tx: Tx, game: str, day: date) -> int | None:
    deal = tx.value(_FIND, game=game, day=day.isoformat())
    return int(deal) if deal else None


def add(tx: Tx, game: str, day: date, deal: int) -> None:
    lock(tx, f"daily {game} {day}")
    if find(tx, game, day) is None:
        tx.run(_ADD, game=game, day=day.isoformat(), deal=str(deal))


def tried_and_won(tx: Tx, game: str, deal: int) -> tuple[int, int]:
    ((tried, won),) = tx.all(_TRIED_AND_WON, game=game, deal=str(deal))
    return tried, won


def outcomes(tx: Tx, player_id: int, game: str, last_day: date) -> dict[date, str]:
    rows = tx.all(
        _OUTCOMES, player=player_id, game=game, lowest="19", highest=f"{last_day:%Y%m%d}99"
    )
    return {date.fromisoformat(day): result or "started" for result, day in rows}
