"""Getting to a deal. These routes match any address, so they come last."""

import re
from urllib.parse import unquote

from fastapi import APIRouter, Request, Response

from app.engine.catalogue import DEFAULT_GAME, find_game
from app.engine.solitaire import Solitaire
from app.services.solitaire import dealing, playing
from app.web.context import (
    caller,
    deal_numbered,
    deal_path,
    is_spanish_monte,
    rules_named,
    see_other,
    with_cue,
)
from app.web.forms import level_in, read_query
from app.web.solitaire.routes.moves import deal_page

router = APIRouter()

# What may trail a pasted deal number: tracking parameters, or the address a form posted to.
_TRAILER = re.compile(
    r"(?:[?&].*|/(?:moves|restart|resign|hint|new|retry|rewind|replay|challenge))$"
)
_OWN_PARAMETERS = {"pick", "resume", "fresh"}
_DAILY = re.compile(r"daily(/[\d-]+)?", re.ASCII)


@router.get("/")
async def home(request: Request) -> Response:
    return await _resume(request, None)


@router.get("/go")
async def go_to_deal(game: str = DEFAULT_GAME.slug, deal: str = "") -> Response:
    """The "go to a deal" form, which also takes a whole link."""
    deal = _TRAILER.sub("", deal.strip()[:500])
    parts = unquote(deal).split("/")
    for index, part in enumerate(parts[:-1]):
        if rules := find_game(part):
            if day := _DAILY.match("/".join(parts[index + 1 :])):
                return see_other(f"/{rules.slug}/{day[0]}")
            game, deal = part, parts[index + 1]
    return see_other(deal_path(rules_named(game), deal_numbered(deal)))


@router.get("/{game}")
async def resume_game(request: Request, game: str) -> Response:
    if is_spanish_monte(game):
        return see_other("/spanish-monte")
    return await _resume(request, rules_named(game))


@router.get("/{game}/new")
async def new_deal(request: Request, game: str) -> Response:
    rules = rules_named(game)
    deal = await dealing.new_deal(caller(request), rules, level_in(read_query(request)))
    return see_other(deal_path(rules, deal))


@router.get("/{game}/{deal:path}")
async def show_deal(request: Request, game: str, deal: str, pick: str = "") -> Response:
    if not deal.strip("/.) "):
        return see_other(f"/{rules_named(game).slug}")
    rules, number = rules_named(game), deal_numbered(_TRAILER.sub("", deal))
    path = deal_path(rules, number)
    # The address bar is the share link, so every other spelling leads to the plain one.
    if request.scope["raw_path"] != path.encode() or set(request.query_params) - _OWN_PARAMETERS:
        return see_other(path)
    return await deal_page(request, await dealing.look(caller(request), rules, number), pick)


async def _resume(request: Request, wanted: Solitaire | None) -> Response:
    """Leads a player to their game. Whoever has no record gets a new deal, at this very address."""
    who, resumes = caller(request), wanted.slug if wanted else "any"
    last = None if who.is_new else await who.read(playing.left_off, wanted)
    if not last and wanted and request.scope["path"] != f"/{wanted.slug}":
        return see_other(str(request.url.replace(scheme="", netloc="", path=f"/{wanted.slug}")))
    rules, deal = last or (wanted or DEFAULT_GAME, None)
    deal = deal or await dealing.new_deal(who, rules, level_in(read_query(request)))
    # The browser may hold unsaved moves of a later game, which is then the one to resume.
    if last:
        return with_cue(request, see_other(deal_path(rules, deal)), f"?resume={resumes}")
    return await deal_page(request, await dealing.look(who, rules, deal), resumes=resumes)
