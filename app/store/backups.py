"""Backing up a SQLite database to a file, which replaces nothing but an earlier backup."""

import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from app.store.connect import OWNER_ONLY, WAIT_SECONDS, existing_sqlite_file
from app.store.errors import StoreError

# SQLite keeps parts of a database in files of the same name, with these endings.
_PARTS = ("-wal", "-shm", "-journal")
_SQLITE = b"SQLite format 3\0"
# Monte serves a database in WAL mode, which stays set when it stops. No backup is in that mode.
_MODE_BYTE, _WAL = 18, b"\2"
# What Monte's schema has had in every release.
_ONLY_MONTE_HAS = (
    "SELECT version_num, players.latest_place, tokens.hash, games.deal, games.rules_version"
    " FROM alembic_version, players, tokens, games LIMIT 0"
)


def backup(url: str, target: Path) -> None:
    """Writes one snapshot, while play goes on. Only a whole one replaces an earlier backup."""
    source = existing_sqlite_file(url)
    try:
        _check_replaceable(source, target)
        file = Path(os.path.realpath(target))  # a link stays, and what it leads to is replaced
        with TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(OWNER_ONLY)
            _snapshot(source, draft)
            _check_replaceable(source, target)  # again, as a large snapshot takes minutes
            if file.exists():
                _keep_access(file, draft)
            draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StoreError(f"Can't back up to {target}: {reason}.") from None


def _snapshot(source: Path, draft: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=WAIT_SECONDS)) as live,
        closing(sqlite3.connect(draft)) as copy,
    ):
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it
        (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
    if verdict != "ok":
        raise StoreError(f"{source} is damaged: {verdict}")
    if not _has_montes_tables(draft):
        raise StoreError(f"{source} is not Monte's database. Check MONTE_DATABASE_URL.")


def _check_replaceable(source: Path, target: Path) -> None:
    if reason := _reason_to_keep(source, target):
        raise StoreError(f"{target} {reason}. Give the backup another name.")


def _reason_to_keep(source: Path, target: Path) -> str | None:
    """Why a backup must not take this name, if there is a reason."""
    file = Path(os.path.realpath(target))
    for part in _PARTS:
        if file.name.lower().endswith(part) and os.path.isfile(whole := str(file)[: -len(part)]):
            return f"names a part of the database {whole}"
        if os.path.exists(f"{file}{part}"):
            return f"is a database in use: {file.name}{part} is beside it"
    try:
        found = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(found.st_mode):
        return "is a folder" if target.is_dir() else "is a device, a pipe or a socket"
    live = (f"{source.resolve()}{part}" for part in ("", *_PARTS))
    if any(os.path.exists(path) and target.samefile(path) for path in live):
        return "is the database in use"
    return _why_no_backup(file) if found.st_size else None


def _why_no_backup(file: Path) -> str | None:
    with file.open("rb") as opened:
        header = opened.read(_MODE_BYTE + 1)
    if not header.startswith(_SQLITE):
        return "exists and is no earlier backup"
    if not _has_montes_tables(file):
        return "is another program's database or a damaged one, and no earlier backup"
    if header[_MODE_BYTE:] == _WAL:
        return "is a database that a Monte server has used, and no earlier backup"
    return None


def _has_montes_tables(file: Path) -> bool:
    """Whether a file is Monte's database. Looking changes nothing, and makes no file beside it."""
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro&immutable=1", uri=True)) as database:
        try:
            database.execute(_ONLY_MONTE_HAS)
        except sqlite3.DatabaseError:
            return False
    return True


def _keep_access(earlier: Path, draft: Path) -> None:
    """Gives the draft the earlier backup's owner, group and mode, unless that lets everyone in."""
    found = earlier.stat()
    # Only root may give a file away. Under another owner, the old mode would let others in.
    with suppress(PermissionError):
        if sys.platform != "win32":
            os.chown(draft, found.st_uid, found.st_gid)
        if not found.st_mode & stat.S_IRWXO:
            shutil.copystat(earlier, draft)  # not copymode, which drops Linux's access lists
            os.utime(draft)
