"""`monte serve`."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import closing
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from app.errors import UsageError
from app.machinery import open_files
from app.settings import GRACE_SECONDS, read_settings
from app.store.connect import sqlite_file
from app.store.database import Database
from app.store.surroundings import warnings_about

# Connections that may wait to be accepted. Linux allows no more by default.
_BACKLOG = 4096


def _free_port(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, ValueError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise UsageError(
            f"Can't listen on {host} port {port}: {reason}. Try another --port or --host."
        ) from None


def _prepare_database(url: str) -> tuple[str, list[str]]:
    """Migrates once, so that any trouble is reported here rather than from inside each worker.

    Returns a line that names it, and any warnings.
    """
    file = sqlite_file(url)
    is_new = file is not None and not os.path.exists(file)
    with closing(Database(url)) as database:
        name = file or database.engine.url.set(drivername="postgresql", query={})
        line = f"Made a new, empty database: {name}" if is_new else f"Database: {name}"
        return line, list(warnings_about(database.engine))


def _stop_with(parent: multiprocessing.process.BaseProcess) -> None:
    """Stop this worker when its parent ends, even by `kill -9`, so that the port is freed."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


def worker() -> ASGIApp:
    """Make the app for a server process, and tune that process for it."""
    from app.main import create_app  # only now: the parent of several workers has no use for it

    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_with, args=[parent], daemon=True).start()
    app = create_app(make_database=False)  # `serve` has; if it is gone now, that is an outage
    # A move leaves next to no cycles, so looking for them as often as Python does is wasted.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def _run_workers(app: str, **options: Any) -> None:
    """Runs several workers. `uvicorn.run` would report success after one has failed to start."""
    config = uvicorn.Config(app, **options)
    supervisor = Multiprocess(config, sockets=[config.bind_socket()])
    supervisor.run()
    if any(process.exitcode == STARTUP_FAILURE for process in supervisor.processes):
        sys.exit(STARTUP_FAILURE)


def serve(host: str, port: int, workers: int) -> None:
    if not 0 <= port <= 65535:
        raise UsageError("--port must be from 0 to 65535.")
    if not 1 <= workers <= 64:
        raise UsageError("--workers must be from 1 to 64.")
    settings, port = read_settings(), _free_port(host, port)
    database, warnings = _prepare_database(settings.database_url)
    print(f"Monte is at http://{f'[{host}]' if ':' in host else host}:{port}", flush=True)
    print(database, flush=True)
    for warning in filter(None, (*warnings, open_files.raise_limit())):
        print(f"monte: {warning}", file=sys.stderr)
    run = uvicorn.run if workers == 1 else _run_workers
    run(
        f"{__name__}:worker",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        backlog=_BACKLOG,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_graceful_shutdown=GRACE_SECONDS,
        log_level="warning",
        access_log=False,
    )
