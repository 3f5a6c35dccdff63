"""Inviting a room full of people: a QR code and a short code, and the page where that is typed."""

import re
import time

from fastapi import APIRouter, Request, Response

from app.engine.errors import Refusal
from app.services.challenges import invitations, standings
from app.web.challenges.pages import code_in, group_page, to_round
from app.web.context import caller, origin, see_other
from app.web.errors import refused
from app.web.rendering import page, renderer

router = APIRouter()

_LONGEST_TYPED = 300


@router.post("/challenges/{code}/invite")
async def open_code(request: Request) -> Response:
    await caller(request).write(invitations.open_code, code_in(request), time.time())
    return to_round(request, "/invite")


@router.post("/challenges/{code}/close-code")
async def close_code(request: Request) -> Response:
    await caller(request).write(invitations.close_code, code_in(request))
    return to_round(request, "/invite")


@router.get("/challenges/{code}/invite")
async def show_invitation(request: Request) -> Response:
    found, short = await invitations.show(caller(request), code_in(request))
    # No banner of news: this page is for a projector.
    context = {"short_code": short, "hours": invitations.HOURS_OPEN, "news": None}
    return await group_page(request, "invite", found, None, **context)


@router.get("/challenges/{code}/qr.svg")
async def qr_code(request: Request) -> Response:
    code = (await caller(request).read(standings.pulse, code_in(request))).challenge.code
    link = f"{origin(request)[:300]}/challenges/{code}"
    return Response(await renderer(request).pictures.qr_code(link), media_type="image/svg+xml")


@router.get("/join")
async def join_by_code(request: Request, code: str = "") -> Response:
    typed = code.strip()[:_LONGEST_TYPED]
    if long_code := re.search(r"[0-9a-f]{20}", typed.lower()):
        return see_other(f"/challenges/{long_code[0]}")
    if not typed:
        return await page(request, "challenges/join.html", refusal=None, typed="")
    try:
        kind, found = await invitations.follow(caller(request), typed)
    except Refusal as refusal:
        again = await page(request, "challenges/join.html", refusal=refusal, typed=typed)
        return refused(again, refusal)
    return see_other(
        f"/spanish-monte/tables/{found}" if kind == "table" else f"/challenges/{found}"
    )
