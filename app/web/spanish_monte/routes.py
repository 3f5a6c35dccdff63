"""Spanish Monte: getting to a table, and acting at it."""

import io
import time

import segno
from fastapi import APIRouter, Request, Response

from app.engine.errors import Refusal
from app.engine.spanish_monte.table import MOST_SEATS
from app.services import preferences
from app.services.spanish_monte import tables, visiting
from app.services.spanish_monte.rooms import tidy_code
from app.services.spanish_monte.tables import Visit
from app.web.context import caller, is_htmx, origin, see_other
from app.web.errors import refused
from app.web.forms import Form, choice, number, optional_number, read_form
from app.web.language.wording import Language
from app.web.rendering import language, page, partial
from app.web.spanish_monte.forms import ACTIONS, action_in, name_in, options_in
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
    return see_other(table_path(tidy_code(code)))


@router.post("/tables")
async def open_table(request: Request) -> Response:
    form = read_form(request)
    try:
        options, name = options_in(form), name_in(form, optional=True)
        bots = number(form, "bots", range(MOST_SEATS), 0 if "name" in form else 3)
    except Refusal as refusal:
        return await _front_page(request, form, refusal)
    return see_other(table_path(await visiting.open_table(caller(request), options, bots, name)))


@router.get("/tables/{code}")
@router.get("/tables/{code}/actions")
async def show_table(request: Request, code: str) -> Response:
    visit = await visiting.look(caller(request), tidy_code(code))
    path = table_path(visit.room.saved.code)
    return (
        await _reply(request, visit)
        if request.scope["raw_path"] == path.encode()
        else see_other(path)
    )


@router.get("/tables/{code}/qr.svg")
def invitation_code(request: Request, code: str) -> Response:
    picture = io.BytesIO()
    link = origin(request)[:300] + table_path(tidy_code(code))
    segno.make_qr(link).save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/tables/{code}/actions")
async def act(request: Request, code: str) -> Response:
    who, form, code = caller(request), read_form(request), tidy_code(code)
    try:
        verb = choice(form, "action", ACTIONS)
        if verb == "again":
            return see_other(table_path(await visiting.play_again(who, code)))
        if verb == "sit":
            seat = optional_number(form, "seat")
            visit = await visiting.sit(who, code, name_in(form), seat)
        else:
            coup = optional_number(form, "coup")
            visit = await visiting.act(who, code, action_in(form, verb), coup)
    except Refusal as refusal:
        return await _reply(request, await visiting.look(who, code), refusal, form.get("name", ""))
    return await _reply(request, visit) if is_htmx(request) else see_other(table_path(code))


def staged(request: Request, visit: Visit) -> tuple[Language, Scene, Narration]:
    """The table for this visitor, in their own language."""
    lang = language(request, preferences.of(visit.player))
    scene = Scene.of(visit.room, visit.player_id, time.time())
    return lang, scene, Narration(lang, scene)


async def _reply(
    request: Request, visit: Visit, refusal: Refusal | None = None, typed_name: str = ""
) -> Response:
    lang, scene, told = staged(request, visit)
    scene.refusal, scene.typed_name = refusal.reason if refusal else "", typed_name
    if is_htmx(request):
        context = {"scene": scene, "told": told, "origin": origin(request)}
        return refused(partial(request, lang, "spanish_monte/table.html", **context), refusal)
    return refused(await page(request, "spanish_monte/page.html", scene=scene, told=told), refusal)


async def _front_page(request: Request, form: Form, refusal: Refusal | None = None) -> Response:
    matches = await caller(request).read(tables.matches)
    context = {"matches": matches, "form": form, "refusal": refusal}
    return refused(await page(request, "spanish_monte/front.html", **context), refusal)
