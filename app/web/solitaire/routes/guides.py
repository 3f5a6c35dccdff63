"""Rules pages, and the picture that a deal link unfolds with."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.engine.catalogue import DEFAULT_GAME, GAMES
from app.services.solitaire import daily
from app.web.context import addressed, caller, rules_named, see_other
from app.web.rendering import VARY, find_preferences, language, page, renderer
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
    who = caller(request)
    lang = language(request, await find_preferences(request))
    rules, deal = addressed(request)
    day = await daily.find_day(who, rules, deal)
    charge = partial(who.machinery.limits.pictures.spend, who.network)
    picture = await renderer(request).pictures.opening(lang, rules, deal, day, charge)
    # A player can change language without any header changing; a chat program can't.
    keep = "max-age=604800" if who.is_new else "private, max-age=5"
    return Response(picture, media_type="image/png", headers={"cache-control": keep, "vary": VARY})
