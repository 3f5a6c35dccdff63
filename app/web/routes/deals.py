"""Getting to a deal. These routes match any address, so they come last."""

import asyncio
import re
import time
from contextlib import suppress
from urllib.parse import unquote

from fastapi import APIRouter, Request, Response

from app.engine.catalogue import DEFAULT_GAME, find_game
from app.engine.game import HINT
from app.engine.rules import AnyRules
from app.services import coaching, daily, play, preferences
from app.services.limits import TooMany
from app.services.play import Sitting
from app.services.searches import Busy
from app.web.admission import own_search
from app.web.board import Board, board_of
from app.web.context import (
    database,
    deal_numbered,
    deal_path,
    is_spanish_monte,
    rules_named,
    see_other,
    token,
    with_cue,
)
from app.web.forms import choice
from app.web.routes.moves import table_page, verdict_after_a_loss

router = APIRouter()

# What may trail a pasted deal number: tracking parameters, or the address a form posted to.
_TRAILER = re.compile(r"(?:[?&].*|/(?:moves|restart|resign|hint|new|retry|replay))$")
_OWN_PARAMETERS = {"pick", "resume"}
_PATIENCE = 0.3  # seconds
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
    return await _deal_anew(request, rules_named(game))


@router.get("/{game}/{deal:path}")
async def show_deal(request: Request, game: str, deal: str, pick: str = "") -> Response:
    if not deal.strip("/.) "):
        return see_other(f"/{rules_named(game).slug}")
    rules, number = rules_named(game), deal_numbered(_TRAILER.sub("", deal))
    path = deal_path(rules, number)
    # The address bar is the share link, so every other spelling leads to the plain one.
    if request.scope["raw_path"] != path.encode() or set(request.query_params) - _OWN_PARAMETERS:
        return see_other(path)
    sitting, board = await _open(request, rules, number)
    if any(view.card == pick for view in board.cards):
        board.picked = pick
    return await table_page(request, sitting, board)


async def _resume(request: Request, wanted: AnyRules | None) -> Response:
    if latest := await database(request).read(play.latest_unfinished, token(request), wanted):
        redirect: Response = see_other(deal_path(*latest))
    else:
        redirect = await _deal_anew(request, wanted or DEFAULT_GAME)
    # The browser may hold unsaved moves of a later game, which is then the one to resume.
    return with_cue(request, redirect, f"?resume={wanted.slug if wanted else 'any'}")


async def _deal_anew(request: Request, rules: AnyRules) -> Response:
    usual = (await database(request).read(preferences.find, token(request))).level
    level = choice(dict(request.query_params), "level", preferences.CHOICES["level"], usual)
    return see_other(deal_path(rules, await request.app.state.dealer.deal(rules, level)))


async def _open(request: Request, rules: AnyRules, deal: int) -> tuple[Sitting, Board]:
    """The board, with whatever the solver can add without keeping the player waiting."""
    day = daily.day_in(deal)
    if day and rules.takes_skill and day <= daily.last_open_day(time.time()):
        with suppress(Busy, TooMany, TimeoutError):
            await asyncio.wait_for(
                daily.deal_of(database(request), own_search(request), rules, day), _PATIENCE
            )
    sitting = await database(request).read(play.open_deal, token(request), rules, deal)
    game, hint, doubtful = sitting.game, None, False
    with suppress(Busy, TooMany, TimeoutError):
        if game.log[-1:] == (HINT,):
            hint = await coaching.hint(own_search(request), game)
        elif (
            not game.log and not sitting.daily and not request.app.state.dealer.vouches(rules, deal)
        ):
            doubtful = True
            glance = coaching.verdict(own_search(request), rules, deal, coaching.AT_A_GLANCE)
            doubtful = await asyncio.wait_for(glance, _PATIENCE) != "winnable"
    board = board_of(sitting, hint, await verdict_after_a_loss(request, sitting))
    board.doubtful = doubtful
    return sitting, board
