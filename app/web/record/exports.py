"""A player's record as files to keep. Programs read them, so they are in no player's language."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from typing import Any, TypeVar

from app.engine.catalogue import GAMES
from app.services.caller import Caller
from app.services.challenges import sums
from app.services.challenges.listing import Group, Listed
from app.services.record.exporting import (
    PAGE,
    Contents,
    Exported,
    pages_of_challenges,
    pages_of_games,
    ratings_in,
)
from app.services.skill.ratings import Standing
from app.store.challenges import BEFORE_THE_START
from app.store.exercises import SavedExercise
from app.store.games import Result, SavedGame
from app.store.tables import Member
from app.web.downloads import UTF8_MARK, as_text, as_time, csv_lines

T = TypeVar("T")
Row = tuple[Any, ...]

_COLUMNS = (
    *("Started (UTC)", "Game", "Deal or table", "Result", "Counted", "Clean", "Moves", "Seconds"),
    *("Cards left", "Name", "Coups won", "Markers gained"),
)
_INTERNAL = ("player_id", "device", "game_id")
_YES = ("no", "yes")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(int(seconds), UTC).isoformat()


def _name(member: Member) -> str:
    return member.name or "Guest"


def _counts(saved: SavedGame, record: Contents) -> bool:
    return saved.result is not None and saved.result.place > record.reset_place


def _challenge(listed: Listed) -> dict[str, Any]:
    """Export the player's own part in a challenge, without the others' names and results."""
    challenge, entry, finish = listed.challenge, listed.entry, listed.entry.finish
    return {
        "code": challenge.code,
        "game": challenge.game,
        "deal": None if listed.phase in BEFORE_THE_START else challenge.deal,
        "round": challenge.round,
        "group": challenge.options.title,
        "race": challenge.is_race,
        "maker": challenge.maker_id == entry.player_id,
        "name": entry.name,
        "joined_at": _moment(entry.joined_at),
        "players": listed.players,
        "rank": listed.rank,
        "wrong_sums": list(sums.counted(entry.wrong_sums).elements()),
        "result": finish
        and {field: value for field, value in finish._asdict().items() if field not in _INTERNAL}
        | {"outcome": finish.outcome, "rescued": bool(finish.rescued)},
    }


def _group(group: Group) -> dict[str, Any]:
    """Export a group that the player made or is in, by the code of its latest round."""
    latest, member = group.latest, group.member
    switches = {name: bool(on) for name, on in latest.options._asdict().items() if name != "title"}
    return {
        "code": latest.code,
        "title": latest.options.title,
        "rounds": latest.round,
        "members": group.size,
        "maker": group.is_maker,
        "name": member and member.name,
        "shares_dailies": bool(member and member.shares_dailies),
        **switches,
    }


def _exercise(saved: SavedExercise) -> dict[str, Any]:
    """Export an exercise without its cards or its win: a mistake's may still be hidden."""
    mistake = {"after": saved.moves.split(), "move": saved.losing_move, "kind": saved.mistake_kind}
    return {
        "game": saved.game,
        "kind": saved.kind,
        "number": saved.number,
        "mistake": mistake if saved.losing_move else None,
        "log": saved.log.split(),
        "played_at": _moment(saved.played_at),
        "solved_at": saved.solved_at and _moment(saved.solved_at),
        "clean": bool(saved.clean),
    }


def _game(exported: Exported, record: Contents) -> dict[str, Any]:
    saved, codes, assessed = exported
    result = saved.result
    return {
        "game": saved.game,
        "deal": saved.deal,
        "practice": saved.attempt > 0,
        "counted": _counts(saved, record),
        "started_at": _moment(saved.started_at),
        "played_at": _moment(saved.played_at),
        "seconds": saved.seconds,
        "log": saved.log.split(),
        "shown_a_win": saved.shown_at is not None,
        "lost_before_rescue": saved.lost_at
        and {"at": _moment(saved.lost_at), "seconds": saved.lost_seconds},
        "replay_code": codes[-1] if codes else None,
        "replay_codes": codes,
        "result": result and _result(result),
        "score": result and result.score,
        "rated_as": assessed.rated_as or None,
        "cause": assessed.cause if result and not result.won else None,
        "mistake": assessed.mistake or None,
    }


def _rating(standing: Standing) -> dict[str, Any]:
    rating = standing.rating
    return {
        "rating": rating.value,
        "doubt": rating.doubt,
        "unsure": standing.is_unsure,
        "games": rating.games,
        "games_waiting": len(standing.waiting),
    }


def _result(result: Result) -> dict[str, Any]:
    fields = {field: value for field, value in result._asdict().items() if field != "score"}
    return fields | {"at": _moment(result.at), "clean": bool(result.clean)}


def _match(member: Member) -> dict[str, Any]:
    own = {field: value for field, value in member._asdict().items() if field not in _INTERNAL}
    return own | {
        "name": _name(member),
        "joined_at": _moment(member.joined_at),
        "counted": bool(member.counted),
    }


async def _in_pages(items: list[T]) -> AsyncIterator[list[T]]:
    for first in range(0, len(items), PAGE):
        yield items[first : first + PAGE]
        await asyncio.sleep(0)


async def as_json(who: Caller, record: Contents) -> AsyncIterator[str]:
    """Yield a record as JSON, with one line for each item of a list."""
    figures = {game or "overall": total._asdict() for game, total in record.figures.items()}
    head = {"format": 1, "preferences": record.preferences._asdict(), "figures": figures}
    head["ratings"] = {game: _rating(it) for game, it in (await ratings_in(who, record)).items()}
    yield json.dumps(head, indent=1, ensure_ascii=False).removesuffix("\n}")
    lists: dict[str, tuple[AsyncIterator[list[Any]], Callable[[Any], object]]] = {
        "games": (pages_of_games(who, record.game_ids), lambda one: _game(one, record)),
        "spanish_monte": (_in_pages(record.memberships), _match),
        "challenges": (pages_of_challenges(who), _challenge),
        "groups": (_in_pages(record.groups), _group),
        "exercises": (_in_pages(record.exercises), _exercise),
    }
    for name, (pages, shape) in lists.items():
        yield f',\n "{name}": ['
        comma = ""
        async for page in pages:
            yield comma + ",".join(f"\n  {_encode(shape(item))}" for item in page)
            comma = ","
        yield "\n ]"
    yield "\n}"


def _game_row(saved: SavedGame, record: Contents) -> Row:
    name = GAMES[saved.game].name if saved.game in GAMES else saved.game
    row: Row = (saved.started_at, name, f"#{saved.deal}")
    if result := saved.result:
        row += (result.outcome, _YES[_counts(saved, record)], _YES[result.clean], result.moves)
        row += (round(result.seconds), result.cards_left)
    else:
        row += ("unfinished", "no", "", "", round(saved.seconds), "")
    return (*row, "", "", "")


def _match_row(member: Member) -> Row:
    row = (member.joined_at, "Spanish Monte", f"#{member.code}", member.outcome or "unfinished")
    counted = _YES[member.counted and member.played]
    return (*row, counted, "", "", "", "", as_text(_name(member)), member.coups_won, member.gain)


def _sorted_by_start(rows: list[Row]) -> list[Row]:
    """The rows in order of their starts, with those written as a spreadsheet reads them."""
    rows.sort(key=lambda row: row[0])
    return [(as_time(started), *rest) for started, *rest in rows]


async def as_csv(who: Caller, record: Contents, separator: str) -> AsyncIterator[str]:
    """Yield the history as CSV. A # before each deal number and code keeps it text."""
    yield UTF8_MARK + csv_lines([_COLUMNS], separator)
    matches = list(record.memberships)  # the latest first
    async for page in pages_of_games(who, record.game_ids):
        rows = [_game_row(saved, record) for saved, *_ in page]
        while matches and matches[-1].joined_at < page[-1].saved.started_at:
            rows.append(_match_row(matches.pop()))
        yield csv_lines(_sorted_by_start(rows), separator)
    async for members in _in_pages(matches[::-1]):
        yield csv_lines(_sorted_by_start(list(map(_match_row, members))), separator)
