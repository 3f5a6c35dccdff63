"""Acting on a deal: moves, hints, restarting, giving up."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.engine.cards import Card
from app.engine.game import HINT, RESIGN, RESTART
from app.services.challenges import standings
from app.services.skill import news
from app.services.solitaire import acting, coaching, playing, surroundings
from app.services.solitaire.playing import Action, OpenDeal
from app.services.solitaire.surroundings import Surroundings
from app.web.context import addressed, caller, deal_path, is_htmx, see_other
from app.web.forms import level_in, read_form, seconds
from app.web.rendering import language, page, partial, today
from app.web.solitaire.actions import actions_in, as_answer, with_unreadable
from app.web.solitaire.board import board_of

router = APIRouter()


@router.post("/{game}/{deal}/moves")
async def move(request: Request) -> Response:
    return await _act(request)


@router.post("/{game}/{deal}/restart")
async def restart(request: Request) -> Response:
    return await _act(request, RESTART)


@router.post("/{game}/{deal}/resign")
async def resign(request: Request) -> Response:
    return await _act(request, RESIGN)


@router.post("/{game}/{deal}/hint")
async def give_hint(request: Request) -> Response:
    return await _act(request, HINT)


@router.post("/{game}/{deal}/new")
async def leave_for_new_deal(request: Request) -> Response:
    (rules, deal), form = addressed(request), read_form(request)
    watched = seconds(form, "watched") if form.get("watched") else None
    resignation = Action(RESIGN, watched=watched) if "confirm" in form else None
    if await acting.leave(caller(request), rules, deal, level_in(form), resignation):
        return see_other(f"/{rules.slug}/new")
    return await page(request, "give_up.html", back=deal_path(rules, deal))


async def _around(request: Request, opened: OpenDeal) -> Surroundings:
    around = await caller(request).read(surroundings.read, opened, today(request))
    # An ending shows a player their place, and the others' too.
    if around.challenge and not opened.game.legal:
        await standings.note_seen(caller(request), around.challenge)
    return around


async def deal_page(
    request: Request, opened: OpenDeal, picked: Card = "", resumes: str = ""
) -> HTMLResponse:
    """With `resumes`, a game's slug or "any", it is that game's front page, or the site's."""
    lang = language(request, opened.preferences)
    board = board_of(lang, opened, await _around(request, opened), picked)
    if board.awaits_rating:
        with suppress(TimeoutError):
            board.rating_news, board.awaits_rating = await news.of(caller(request), opened), False
    game = opened.game
    # Only a whole page asks, since this search can cost as much as a hundred moves.
    may_stall = game.rules.can_stall and game.status == "playing"
    is_stalled = may_stall and await asyncio.to_thread(game.rules.has_stalled, game.state)
    return await page(
        request,
        "front_page.html" if resumes else "deal.html",
        preferences=opened.preferences,
        board=board,
        back=board.path,
        here=board.path,
        resumes=resumes,
        is_stalled=is_stalled,
    )


async def _act(request: Request, command: str = "") -> Response:
    who, (rules, deal) = caller(request), addressed(request)
    actions, unreadable = actions_in(request, rules, command)
    if actions:
        opened = await acting.act(who, rules, deal, actions)
    else:
        opened = await who.read(playing.open_deal, rules, deal)
    opened = with_unreadable(opened, unreadable, len(actions))
    if not (is_htmx(request) or opened.refusal):
        return see_other(deal_path(rules, deal))
    opened = await coaching.with_hindsight(who, opened)
    if opened.hint:
        opened = await coaching.back_at_mistake(who, opened)
    if not is_htmx(request):
        return as_answer(await deal_page(request, opened), opened)
    lang = language(request, opened.preferences)
    board = board_of(lang, opened, None if opened.game.legal else await _around(request, opened))
    return as_answer(partial(request, lang, "table/board.html", board=board, is_reply=True), opened)
