"""Rules pages, and the picture that a deal link unfolds with."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.engine.catalogue import DEFAULT_GAME, GAMES
from app.web import pictures
from app.web.admission import address, limits
from app.web.context import addressed, rules_named, see_other
from app.web.rendering import page
from app.web.way_back import side, way_back

router = APIRouter()


@router.get("/rules")
async def default_rules(request: Request) -> Response:
    """Of the game that the player came from."""
    back = way_back(request)
    slug = back.split("/")[1] if back else ""
    slug = slug if slug in (*GAMES, "spanish-monte") else DEFAULT_GAME.slug
    return see_other(side(f"/{slug}/rules", back))


@router.get("/{game}/rules")
async def show_rules(request: Request, game: str) -> Response:
    rules = rules_named(game)
    return await page(request, "rules.html", rules=rules, play_path=f"/{rules.slug}")


@router.get("/{game}/{deal}/picture.png")
async def opening_picture(request: Request) -> Response:
    limits(request).pictures.spend(address(request))
    picture = await asyncio.to_thread(pictures.opening, *addressed(request))
    return Response(picture, media_type="image/png", headers={"cache-control": "max-age=604800"})
