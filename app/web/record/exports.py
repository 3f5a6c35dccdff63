"""A player's record as files to keep. Programs read them, so they are in no player's language."""

import csv
import io
import json
from datetime import UTC, datetime
from typing import Any

from app.engine.catalogue import GAMES
from app.services.challenges.standings import Listed
from app.services.record.reading import Everything
from app.store.exercises import SavedExercise
from app.store.games import SavedGame
from app.store.tables import Member

_COLUMNS = (
    *("Started (UTC)", "Game", "Deal or table", "Result", "Counted", "Clean", "Moves", "Seconds"),
    *("Cards left", "Name", "Coups won", "Markers gained"),
)
_INTERNAL = ("player_id", "device", "game_id")


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(int(seconds), UTC).isoformat()


def _name(member: Member) -> str:
    return member.name or "Guest"


def _counts(saved: SavedGame, record: Everything) -> bool:
    return saved.result is not None and saved.result.place > record.reset_place


def _challenge(listed: Listed) -> dict[str, Any]:
    """The player's own part in it. The others' names and results are theirs."""
    challenge, entry, finish = listed.challenge, listed.entry, listed.entry.finish
    return {
        "code": challenge.code,
        "game": challenge.game,
        "deal": challenge.deal,
        "round": challenge.round,
        "maker": challenge.maker_id == entry.player_id,
        "name": entry.name,
        "joined_at": _moment(entry.joined_at),
        "players": listed.players,
        "rank": listed.rank,
        "result": finish
        and {field: value for field, value in finish._asdict().items() if field not in _INTERNAL}
        | {"outcome": finish.outcome, "rescued": bool(finish.rescued)},
    }


def _exercise(saved: SavedExercise) -> dict[str, Any]:
    """Without its cards: a mistake's stock may still be hidden."""
    return {
        "game": saved.game,
        "kind": saved.kind,
        "number": saved.number,
        "log": saved.log.split(),
        "played_at": _moment(saved.played_at),
        "solved_at": saved.solved_at and _moment(saved.solved_at),
        "clean": bool(saved.clean),
    }


def as_json(record: Everything) -> str:
    def game(saved: SavedGame) -> dict[str, Any]:
        result, codes = saved.result, record.replay_codes.get(saved.id, [])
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
            "result": result
            and result._asdict() | {"at": _moment(result.at), "clean": bool(result.clean)},
        }

    matches = [
        {field: value for field, value in member._asdict().items() if field not in _INTERNAL}
        | {
            "name": _name(member),
            "joined_at": _moment(member.joined_at),
            "counted": bool(member.counted),
        }
        for member in record.memberships
    ]
    content = {
        "format": 1,
        "preferences": record.preferences._asdict(),
        "figures": {game or "overall": total._asdict() for game, total in record.figures.items()},
        "games": list(map(game, record.games)),
        "spanish_monte": matches,
        "challenges": list(map(_challenge, record.challenges)),
        "exercises": list(map(_exercise, record.exercises)),
    }
    return json.dumps(content, indent=1, ensure_ascii=False)


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number, a date or a truth."""
    plain = name[:1].isalpha() and not any(map(str.isdigit, name))
    return name if plain and name.upper() not in ("TRUE", "FALSE") else f"'{name}"


def as_csv(record: Everything) -> str:
    """A # before each number and code keeps it text; Monte reads it back as it is."""
    yes = ("no", "yes")
    rows: list[tuple[Any, ...]] = []
    for saved in record.games:
        name = GAMES[saved.game].name if saved.game in GAMES else saved.game
        row: tuple[Any, ...] = (saved.started_at, name, f"#{saved.deal}")
        if result := saved.result:
            row += (result.outcome, yes[_counts(saved, record)], yes[result.clean], result.moves)
            row += (round(result.seconds), result.cards_left)
        else:
            row += ("unfinished", "no", "", "", round(saved.seconds), "")
        rows.append((*row, "", "", ""))
    for member in record.memberships:
        row = (member.joined_at, "Spanish Monte", f"#{member.code}", member.outcome or "unfinished")
        row += (yes[member.counted and member.played], "", "", "", "")
        rows.append((*row, _as_text(_name(member)), member.coups_won, member.gain))

    out = io.StringIO()
    out.write("\ufeff")  # tells Excel that the file is UTF-8
    writer = csv.writer(out)
    writer.writerow(_COLUMNS)
    for started, *rest in sorted(rows, key=lambda row: row[0]):
        writer.writerow((_moment(started)[:19].replace("T", " "), *rest))
    return out.getvalue()
