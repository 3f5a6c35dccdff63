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

from app.commands.terminal_qr import print_qr_code
from app.errors import UsageError
from app.machinery import open_files
from app.machinery.network import http_address, is_every_address, own_address
from app.settings import GRACE_SECONDS, NO_ADDRESS, read_settings
from app.store.connect import place_of, sqlite_file
from app.store.database import Database
from app.store.surroundings import warnings_about

# Connections that may wait to be accepted. Linux allows no more by default.
_BACKLOG = 4096

_NOT_FOUND = (
    "This computer has no network address that Monte can find, so there is none for phones.\n"
    "Join the Wi-Fi and start Monte again, or set MONTE_NETWORK_ADDRESS."
)
_NOT_LOOKED_FOR = (
    "Other devices need the host computer's address, which Monte can't see from a container.\n"
    "Open Monte at that address yourself too, so that your links work for them."
)


def _is_both_families(host: str) -> bool:
    """Whether the host is `::`. That takes in IPv4 too, which is what phones at home are given."""
    return ":" in host and is_every_address(host)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, dualstack_ipv6=_is_both_families(host))


def _free_port(host: str, port: int) -> int:
    try:
        with _listen(host, port) as probe:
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
        name = place_of(database.engine)
        line = f"Made a new, empty database: {name}" if is_new else f"Database: {name}"
        return line, list(warnings_about(database.engine))


def _network_address(host: str, chosen: str | None) -> str | None:
    """The address for other devices, if the server listens on all and has one."""
    if not is_every_address(host) or chosen == NO_ADDRESS:
        return None
    found = chosen or own_address(socket.AF_INET)
    return found or (own_address(socket.AF_INET6) if ":" in host else None)


def _say_how_to_join(link: str) -> None:
    print("On a phone on the same Wi-Fi, open that address, or scan this with the camera:")
    print_qr_code(link)
    print(f"Open {link} on this computer too: a browser keeps a record for each address.")
    print("Playing with no signal, and installing Monte as an app, need https.", flush=True)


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
    is_both = _is_both_families(config.host)
    listener = _listen(config.host, config.port) if is_both else config.bind_socket()
    supervisor = Multiprocess(config, sockets=[listener])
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
    address = _network_address(host, settings.network_address)
    if address or settings.network_address:
        os.environ["MONTE_NETWORK_ADDRESS"] = address or NO_ADDRESS  # for each worker's settings
    link = http_address(address or ("127.0.0.1" if is_every_address(host) else host), port)
    print(f"Monte is at {link}", database, sep="\n", flush=True)
    if address:
        _say_how_to_join(link)
    elif is_every_address(host):
        print(_NOT_LOOKED_FOR if settings.network_address else _NOT_FOUND, flush=True)
    for warning in filter(None, (*warnings, open_files.raise_limit())):
        print(f"monte: {warning}", file=sys.stderr)
    run = uvicorn.run if workers == 1 else _run_workers
    run(
        f"{__name__}:worker",
        factory=True,
        # Given `::`, a lone worker would listen on IPv6 alone.
        host="" if workers == 1 and _is_both_families(host) else host,
        port=port,
        workers=workers,
        backlog=_BACKLOG,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_graceful_shutdown=GRACE_SECONDS,
        log_level="warning",
        access_log=False,
    )
