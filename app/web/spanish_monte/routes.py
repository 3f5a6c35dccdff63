"""Spanish Monte: getting to a table, and acting at it."""

import time

from fastapi import APIRouter, Request, Response

from app.engine.errors import Refusal
from app.engine.spanish_monte.table import MOST_SEATS
from app.services import preferences, short_codes
from app.services.caller import Caller
from app.services.spanish_monte import matches, visiting
from app.services.spanish_monte.rooms import NoSuchTable, Visit
from app.web.context import caller, is_htmx, origin, see_other
from app.web.errors import refused
from app.web.forms import Form, choice, number, optional_number, read_form, read_query
from app.web.language.wording import Language
from app.web.rendering import language, page, partial, renderer
from app.web.spanish_monte.forms import ACTIONS, NUMBERS, BadStake, action_in, name_in, options_in
from app.web.spanish_monte.narration import Narration
from app.web.spanish_monte.scene import Scene, table_path

router = APIRouter(prefix="/spanish-monte")


@router.get("")
@router.get("/tables")
async def front_page(request: Request) -> Response:
    return await _front_page(request, {})


@router.get("/rules")
async def show_rules(request: Request) -> Response:
    return await page(request, "spanish_monte/rules.html", play_path="/spanish-monte")


@router.get("/join")
async def join_by_code(code: str = "") -> Response:
    if code.strip() and not short_codes.tidy(code):
        raise NoSuchTable
    return see_other(table_path(short_codes.tidy(code)))


@router.post("/tables")
async def open_table(request: Request) -> Response:
    form = read_form(request)
    try:
        options, name = options_in(form), name_in(form)
        bots = number(form, "bots", range(MOST_SEATS), 0 if "name" in form else 3)
    except Refusal as refusal:
        return await _front_page(request, form, refusal)
    return see_other(table_path(await visiting.open_table(caller(request), options, bots, name)))


@router.get("/tables/{code}")
@router.get("/tables/{code}/actions")
async def show_table(request: Request, code: str) -> Response:
    visit = await visiting.look(caller(request), short_codes.tidy(code))
    path = table_path(visit.room.saved.code)
    return (
        await _reply(request, visit, read_query(request))
        if request.scope["raw_path"] == path.encode()
        else see_other(path)
    )


@router.get("/tables/{code}/qr.svg")
async def invitation_code(request: Request, code: str) -> Response:
    link = origin(request)[:300] + table_path(short_codes.tidy(code))
    return Response(await renderer(request).pictures.qr_code(link), media_type="image/svg+xml")


@router.post("/tables/{code}/actions")
async def act(request: Request, code: str) -> Response:
    who, form, code = caller(request), read_form(request), short_codes.tidy(code)
    try:
        verb = choice(form, "action", ACTIONS)
        if verb == "again":
            return see_other(table_path(await visiting.play_again(who, code)))
        visit = await _carry_out(who, code, verb, form)
    except Refusal as refusal:
        visit = await visiting.look(who, code)
        why = refusal.at(visit.room.table, visit.seat) if isinstance(refusal, BadStake) else refusal
        return await _reply(request, visit, form, why)
    return await _reply(request, visit, form) if is_htmx(request) else see_other(table_path(code))


async def _carry_out(who: Caller, code: str, verb: str, form: Form) -> Visit:
    match verb:
        case "sit":
            return await visiting.sit(who, code, name_in(form), optional_number(form, "seat"))
        case "claim":
            return await visiting.claim(who, code, number(form, "member", NUMBERS))
        case "switch":
            return await visiting.switch(who, code, number(form, "member", NUMBERS))
        case "skip":
            return await visiting.skip_lesson(who, code)
    return await visiting.act(who, code, action_in(form, verb), optional_number(form, "coup"))


def scene_for(request: Request, visit: Visit) -> tuple[Language, Scene, Narration]:
    """The table for this visitor, in their own language."""
    lang = language(request, preferences.of(visit.player))
    scene = Scene.of(visit, time.time())
    return lang, scene, Narration(lang, scene)


async def _reply(
    request: Request, visit: Visit, form: Form, refusal: Refusal | None = None
) -> Response:
    lang, scene, told = scene_for(request, visit)
    scene.refusal = refusal.reason if refusal else None
    scene.typed = form if refusal else {}
    if is_htmx(request):
        context = {"scene": scene, "told": told, "origin": origin(request)}
        return refused(partial(request, lang, "spanish_monte/table.html", **context), refusal)
    scene.asked_panel = form.get("panel", "")
    return refused(await page(request, "spanish_monte/page.html", scene=scene, told=told), refusal)


async def _front_page(request: Request, form: Form, refusal: Refusal | None = None) -> Response:
    context = {
        "matches": await caller(request).read(matches.find),
        "form": form,
        "refusal": refusal,
    }
    return refused(await page(request, "spanish_monte/front.html", **context), refusal)
