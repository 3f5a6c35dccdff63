"""`monte serve`."""

import socket

import uvicorn

from app.engine.errors import Malformed
from app.settings import read_settings
from app.store.database import Database


def _free_port(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, ValueError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise Malformed(
            f"Can't listen on {host} port {port}: {reason}. Try another --port or --host."
        ) from None


def serve(host: str, port: int, workers: int) -> None:
    if not 0 <= port <= 65535:
        raise Malformed("--port must be from 0 to 65535.")
    if not 1 <= workers <= 64:
        raise Malformed("--workers must be from 1 to 64.")
    settings, port = read_settings(), _free_port(host, port)
    # Migrates once, and reports any trouble here rather than from inside each worker.
    Database(settings.database_url).close()
    print(f"Monte is at http://{f'[{host}]' if ':' in host else host}:{port}", flush=True)
    uvicorn.run(
        "app.main:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_graceful_shutdown=3,
        log_level="warning",
    )
