"""Rules pages, and the picture that a deal link unfolds with."""

from fastapi import APIRouter, Request, Response

from app.engine.catalogue import DEFAULT_GAME
from app.web import pictures
from app.web.context import deal_numbered, rules_named, see_other
from app.web.rendering import page

router = APIRouter()


@router.get("/rules")
async def default_rules() -> Response:
    return see_other(f"/{DEFAULT_GAME.slug}/rules")


@router.get("/{game}/rules")
async def show_rules(request: Request, game: str) -> Response:
    rules = rules_named(game)
    return await page(request, "rules.html", rules=rules, play_path=f"/{rules.slug}")


@router.get("/{game}/{deal}/picture.png")
def opening_picture(game: str, deal: str) -> Response:
    picture = pictures.opening(rules_named(game), deal_numbered(deal))
    return Response(picture, media_type="image/png", headers={"cache-control": "max-age=604800"})
