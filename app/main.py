"""The application: `create_app` puts the routes, the middleware and the database together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from app.engine.catalogue import GAMES
from app.services.dealer import Dealer
from app.services.searches import Searches
from app.services.watching import Watching
from app.settings import Settings
from app.store.database import Database
from app.web.errors import handle_errors
from app.web.middleware import FrontDoor
from app.web.routes import ROUTERS


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.database = Database(app.state.settings.database_url)
    app.state.watching = Watching(app.state.database)
    app.state.searches = Searches()
    app.state.dealer = Dealer(app.state.searches)
    for rules in GAMES.values():
        app.state.dealer.restock(rules, "winnable")
    try:
        yield
    finally:
        app.state.watching.close()
        app.state.dealer.close()
        app.state.searches.close()
        app.state.database.close()


def create_app(settings: Settings | None = None) -> FastAPI:
    app = FastAPI(lifespan=_lifespan, openapi_url=None, redirect_slashes=False)
    app.state.settings = settings or Settings()
    for router in ROUTERS:
        # Not include_router, which matches each request twice over.
        app.router.routes += router.routes
    handle_errors(app)
    app.add_middleware(FrontDoor)
    return app
