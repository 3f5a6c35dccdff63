"""What is wrong with a database that Monte can open all the same."""

import os
from collections.abc import Iterator

from sqlalchemy import Engine

from app.store.connect import whole_database


def warnings_about(engine: Engine) -> Iterator[str]:
    if engine.name == "sqlite":
        for path in (f"{engine.url.database}{part}" for part in ("", "-wal", "-shm")):
            if os.path.exists(path) and not os.access(path, os.W_OK):
                yield f"This user can't write to {path}, so no move can be stored. Check its owner."
                return
        return
    with whole_database(engine, write=False) as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        yield f"The database's encoding is {encoding}, which can't hold every name. Use UTF8."
