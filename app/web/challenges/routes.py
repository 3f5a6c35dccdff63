"""Challenges: making one, its standings, joining and leaving, rematches and replays."""

import re
import time

from fastapi import APIRouter, Request, Response

from app.engine.errors import Refusal
from app.machinery.limits import PLAYERS_A_CHALLENGE
from app.services import preferences
from app.services.challenges import joining, standings
from app.services.record import reading
from app.web.challenges.scoreboard import Scoreboard
from app.web.context import addressed, caller, deal_path, game_of_skill, see_other
from app.web.errors import refused
from app.web.forms import number, optional_number, read_form, read_query
from app.web.names import tidy_name
from app.web.rendering import language, page
from app.web.solitaire.routes.review import replay_page
from app.web.way_back import own_address

router = APIRouter()

_NUMBERS = range(1, 10**9)


def _code(request: Request) -> str:
    """Read the code in the address, in any case, without what a chat program added to the link."""
    return re.sub(r"[^0-9a-z]", "", request.path_params["code"].lower().partition("&")[0])[:40]


def _name(request: Request) -> str | None:
    """Read the name in the form: None if the field was left out, and empty if it was blank."""
    typed = read_form(request).get("name")
    return None if typed is None else tidy_name(typed)


async def _challenge_page(
    request: Request, template: str, refusal: Refusal | None = None
) -> Response:
    who = caller(request)
    found = await who.read(standings.find, _code(request))
    if template == "standings":
        await standings.note_seen(who, found)
    chosen, signed_out = await who.read(preferences.find_for_page)
    scores = Scoreboard(language(request, chosen), found)
    typed = read_form(request).get("name") if refusal else None
    response = await page(
        request,
        f"challenges/{template}.html",
        deals=[(found.challenge.game, found.challenge.deal)],
        preferences=chosen,
        signed_out=signed_out,
        scores=scores,
        rules=scores.rules,
        refusal=refusal,
        typed=typed,
        most=PLAYERS_A_CHALLENGE,
    )
    return refused(response, refusal)


@router.post("/{game}/{deal}/challenge")
async def make(request: Request, game: str) -> Response:
    game_of_skill(game)
    (rules, deal), separate = addressed(request), "separate" in read_form(request)
    try:
        name = _name(request)
    except Refusal as refusal:
        context = {"refusal": refusal, "typed": read_form(request)["name"], "separate": separate}
        form = await page(request, "challenges/new.html", back=deal_path(rules, deal), **context)
        return refused(form, refusal)
    code = await joining.challenge(caller(request), rules, deal, name, separate=separate)
    return see_other(f"/challenges/{code}")


@router.get("/challenges")
async def list_challenges(request: Request) -> Response:
    first = optional_number(read_query(request), "from") or 0
    listed = await caller(request).read(reading.challenges, first)
    return await page(
        request,
        "challenges/list.html",
        deals=[(one.challenge.game, one.challenge.deal) for one in listed],
        news=None,  # the list marks it
        listed=listed[: reading.PAGE],
        older=first + reading.PAGE if len(listed) > reading.PAGE else None,
    )


@router.get("/challenges/{code}")
async def show(request: Request) -> Response:
    since = optional_number(read_query(request), "since")
    if since is not None and since == await caller(request).read(standings.version, _code(request)):
        return Response(status_code=204)
    return await _challenge_page(request, "standings")


@router.post("/challenges/{code}/join")
async def join(request: Request) -> Response:
    who = caller(request)
    try:
        name = _name(request)
        await who.admit()
        joined = await who.write(joining.join, _code(request), name, time.time())
    except Refusal as refusal:
        return await _challenge_page(request, "standings", refusal)
    return see_other(f"/{joined.game}/{joined.deal}")


@router.post("/challenges/{code}/rematch")
async def rematch(request: Request) -> Response:
    return see_other(f"/challenges/{await joining.rematch(caller(request), _code(request))}")


@router.get("/challenges/{code}/options")
async def show_options(request: Request) -> Response:
    return await _challenge_page(request, "options")


@router.post("/challenges/{code}/rename")
async def rename(request: Request) -> Response:
    try:
        await caller(request).write(
            joining.rename, _code(request), _name(request) or "", time.time()
        )
    except Refusal as refusal:
        return await _challenge_page(request, "options", refusal)
    return see_other(f"/challenges/{_code(request)}")


@router.post("/challenges/{code}/leave")
async def leave(request: Request) -> Response:
    remains = await caller(request).write(joining.leave, _code(request))
    return see_other(f"/challenges/{_code(request)}" if remains else "/challenges")


@router.post("/challenges/{code}/remove")
async def remove(request: Request) -> Response:
    player = number(read_form(request), "player", _NUMBERS)
    await caller(request).write(joining.remove, _code(request), player)
    return see_other(f"/challenges/{_code(request)}")


@router.post("/challenges/{code}/seen")
async def dismiss_news(request: Request) -> Response:
    form = read_form(request)
    await caller(request).write(
        standings.mark_seen, _code(request), number(form, "version", _NUMBERS)
    )
    return see_other(own_address(form.get("back", "")) or "/")


@router.get("/challenges/{code}/replays/{player}")
async def show_replay(request: Request) -> Response:
    who, player = caller(request), number(request.path_params, "player", _NUMBERS)
    found, replay = await who.read(standings.replay, _code(request), player)
    scores = Scoreboard(language(request, await who.read(preferences.find)), found)
    name = next(row.name for row in scores.rows if row.number == player)
    return await replay_page(request, replay, f"{scores.path}/replays/{player}", scores.path, name)
