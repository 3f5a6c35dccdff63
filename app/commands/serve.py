"""`monte serve`."""

import uvicorn

from app.settings import Settings
from app.store.database import Database


def serve(host: str, port: int, workers: int) -> None:
    Database(Settings().database_url).close()
    print(f"Monte is at http://{host}:{port}", flush=True)
    uvicorn.run(
        "app.main:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        timeout_graceful_shutdown=3,
        log_level="warning",
    )
