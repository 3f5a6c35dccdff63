"""The player's figures."""

from fastapi import APIRouter, Request, Response

from app.engine.figures import Figures
from app.services import play, results, tables
from app.web.context import database, rules_named, token
from app.web.rendering import page

router = APIRouter()


@router.get("/stats")
async def show_stats(request: Request, game: str = "") -> Response:
    rules = rules_named(game) if game else None
    by_game = await database(request).read(results.figures_by_game, token(request))
    return await page(
        request,
        "stats.html",
        rules=rules,
        figures=by_game.get(rules.slug if rules else "", Figures()),
        matches=await database(request).read(tables.matches, token(request)),
        unfinished=await database(request).read(play.unfinished, token(request)),
    )
