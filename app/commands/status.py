"""`monte status`."""

import json
import time
from datetime import UTC, datetime

from app import __version__
from app.settings import read_settings
from app.store.status import read_status

_A_DAY = 24 * 60 * 60


def status(as_json: bool) -> None:
    now = time.time()
    today = now // _A_DAY * _A_DAY
    monday = today - datetime.fromtimestamp(now, UTC).weekday() * _A_DAY
    found = read_status(read_settings().database_url, today, monday)
    counted = {"players": found.players, "games": found.games}
    if as_json:
        line = {"release": __version__, "database": found.place, "database_bytes": found.size}
        for name, (of_today, of_week, in_all) in counted.items():
            line |= {name: in_all, f"{name}_today": of_today, f"{name}_this_week": of_week}
        print(json.dumps(line))
        return
    print(f"Monte {__version__}")
    print(f"Database: {found.place} ({found.size / 1e6:,.1f} MB)")
    for name, (of_today, of_week, in_all) in counted.items():
        print(f"{name.title()}: {of_today:,} today, {of_week:,} this week, {in_all:,} in all")
    print("Days are UTC's, and a week begins on Monday.")
