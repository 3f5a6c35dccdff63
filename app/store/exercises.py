"""Saved play on the lesson and on puzzles. It is kept apart from games, so no figure sees it."""

from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, insert, literal, select, tuple_, update

from app.store.schema import exercises
from app.store.transaction import ROWS_A_STEP, Tx


class SavedExercise(NamedTuple):
    game: str
    kind: str
    number: str
    rules_version: int
    cells: str
    stock: str
    log: str
    played_at: float
    solved_at: float | None = None
    clean: int = 0
    moves: str = ""
    losing_move: str = ""
    mistake_kind: str = ""
    win: str = ""


_THEIRS = exercises.c.player_id == bindparam("player")
_ONE = (
    _THEIRS,
    exercises.c.game == bindparam("slug"),
    exercises.c.kind == bindparam("of_kind"),
    exercises.c.number == bindparam("numbered"),
)
_ALL = select(*exercises.c[SavedExercise._fields])
_FIND = _ALL.where(*_ONE)
_ALL_OF = _ALL.where(_THEIRS).order_by(exercises.c.played_at)


def _all_without(*blank: str) -> Select[Any]:
    fields = SavedExercise._fields
    return _ALL_OF.with_only_columns(
        *(literal("") if it in blank else exercises.c[it] for it in fields)
    )


_WITHOUT_CARDS = _all_without("cells", "stock", "win")
_WITHOUT_PLAY = _all_without("cells", "stock", "win", "moves", "log")
_OF_KIND = _WITHOUT_PLAY.where(exercises.c.kind == bindparam("of_kind"))
_KEY = exercises.c["game", "kind", "number"]
_SOME = _ALL.where(_THEIRS).order_by(*_KEY).limit(ROWS_A_STEP)
_DROP_SOME = exercises.delete().where(
    _THEIRS, tuple_(*_KEY).in_(_SOME.with_only_columns(*_KEY).correlate(None))
)
_SAVE = update(exercises).where(*_ONE)
_ADD = insert(exercises)


def find(tx: Tx, player_id: int, game: str, kind: str, number: int) -> SavedExercise | None:
    row = tx.first(_FIND, player=player_id, slug=game, of_kind=kind, numbered=str(number))
    return SavedExercise(*row) if row else None


def listed(tx: Tx, player_id: int, kind: str = "") -> list[SavedExercise]:
    """Return the player's exercises, or those of one kind, the most recently played last.

    They come without their cards and moves.
    """
    rows = tx.all(_OF_KIND if kind else _WITHOUT_PLAY, player=player_id, of_kind=kind)
    return list(map(SavedExercise._make, rows))


def without_cards(tx: Tx, player_id: int) -> list[SavedExercise]:
    return list(map(SavedExercise._make, tx.each(_WITHOUT_CARDS, player=player_id)))


def some_of(tx: Tx, player_id: int) -> list[SavedExercise]:
    """Return one step's worth of the player's exercises: the same that `drop_some` drops."""
    return list(map(SavedExercise._make, tx.all(_SOME, player=player_id)))


def drop_some(tx: Tx, player_id: int) -> int:
    return tx.run(_DROP_SOME, player=player_id)


def save(tx: Tx, player_id: int, saved: SavedExercise) -> None:
    which = {"slug": saved.game, "of_kind": saved.kind, "numbered": saved.number}
    if not tx.run(_SAVE, player=player_id, **which, **saved._asdict()):
        tx.run(_ADD, player_id=player_id, **saved._asdict())
