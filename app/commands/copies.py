"""`monte backup` and `monte copy`."""

from app.settings import read_settings
from app.store import backups, copies
from app.store.connect import full_path


def backup(file: str) -> None:
    target = full_path(file)
    backups.backup(read_settings().database_url, target)
    print(f"Backed up to {target} ({target.stat().st_size:,} bytes).")


def copy(url: str) -> None:
    counts = copies.copy_to_postgresql(read_settings().database_url, url.strip())
    for table, rows in counts.items():
        print(f"{table}: {rows:,} rows")
    print("Copied and checked. Now set MONTE_DATABASE_URL to the PostgreSQL database.")
