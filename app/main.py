"""The application: `create_app` puts the routes, the middleware and the database together."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from fastapi import FastAPI

from app.engine.catalogue import DEFAULT_GAME
from app.machinery.batches import Batches
from app.machinery.dealer import Dealer
from app.machinery.limits import Limits
from app.machinery.searches import Searches
from app.machinery.shared import Shared
from app.machinery.turnstile import Turnstile
from app.machinery.uptime import Uptime
from app.services.challenges.live import Rounds
from app.services.spanish_monte.following import Tables
from app.services.upkeep import keep_up
from app.settings import GRACE_SECONDS, Settings
from app.store import players
from app.store.database import Database
from app.web.compression import Compression
from app.web.errors import handle_errors
from app.web.middleware import FrontDoor
from app.web.rendering import Renderer
from app.web.routers import ROUTERS

_THREADS = 6


def _on_exit_signal(callback: Callable[[], None]) -> None:
    """Call back on SIGINT or SIGTERM. uvicorn waits for open streams before ending the lifespan."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        servers = signal.getsignal(number)
        if getattr(servers, "__name__", "") == "handle_exit" and callable(servers):

            def handle(*arguments: Any, then: Any = servers) -> None:
                loop.call_soon_threadsafe(callback)
                then(*arguments)

            signal.signal(number, handle)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # Small searches run in these. Python's own number, and so their memory, grows with the cores.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    url, make = app.state.settings.database_url, app.state.make_database
    app.state.database = Database(url, make=make, may_be_down=True)
    app.state.holders = Batches(partial(app.state.database.read, players.holding))
    app.state.uptime = Uptime(app.state.database)
    app.state.watching = Tables(app.state.database, app.state.uptime)
    app.state.rounds = Rounds(app.state.database)
    app.state.searches = Searches()
    app.state.dealer = Dealer(app.state.searches)
    # A newcomer's first deal. Each other kind is stocked once someone has asked for it.
    app.state.dealer.restock(DEFAULT_GAME, "easy")
    app.state.dealer.restock(DEFAULT_GAME, "winnable")
    upkeep = asyncio.create_task(keep_up(app.state))

    def stop_background_work() -> None:
        upkeep.cancel()
        app.state.watching.close()
        app.state.rounds.close()
        app.state.catching_up.close()
        app.state.dealer.close()
        app.state.searches.close()

    def begin_stopping() -> None:
        stop_background_work()
        asyncio.get_running_loop().call_later(GRACE_SECONDS - 0.5, app.state.database.stop)

    _on_exit_signal(begin_stopping)
    try:
        yield
    finally:
        stop_background_work()
        app.state.uptime.close()
        app.state.database.close()


def create_app(settings: Settings | None = None, *, make_database: bool = True) -> FastAPI:
    """The app. If its database is down when it starts, it answers 503 until that is back."""
    app = FastAPI(
        lifespan=_lifespan,
        openapi_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.settings = settings or Settings()
    app.state.make_database = make_database
    app.state.limits = Limits(app.state.settings.rate_limit)
    app.state.turnstile = Turnstile()
    app.state.dailies = Shared(1024)
    app.state.merges = Shared()
    app.state.reviews = Shared(1024)
    app.state.catching_up = Shared()
    app.state.renderer = Renderer()
    # In one flat list, which is quicker to set up and to search than included routers.
    app.router.routes += [route for router in ROUTERS for route in router.routes]
    handle_errors(app)
    app.add_middleware(FrontDoor)
    app.add_middleware(Compression, compresslevel=1)
    return app
