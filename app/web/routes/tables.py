"""Spanish Monte: getting to a table, and acting at it."""

import io
import time

import segno
from fastapi import APIRouter, Request, Response

from app.engine.errors import Refusal
from app.engine.spanish_monte.table import MOST_SEATS
from app.services import tables
from app.services.rooms import tidy_code
from app.services.tables import Visit
from app.web.admission import address, limits, player_token
from app.web.context import database, is_htmx, origin, see_other, token, watching
from app.web.errors import refused
from app.web.forms import Form, choice, number, optional_number, read_form
from app.web.rendering import page, partial
from app.web.spanish_monte.forms import ACTIONS, action_in, name_in, options_in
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
    form = await read_form(request)
    try:
        options, name = options_in(form), name_in(form, "Guest")
        bots = number(form, "bots", range(MOST_SEATS), 0 if "name" in form else 3)
    except Refusal as refusal:
        return await _front_page(request, form, refusal)
    who = await player_token(request)
    limits(request).tables.spend(address(request))
    code = await database(request).write(tables.open_table, who, options, bots, name, time.time())
    return see_other(table_path(code))


@router.get("/tables/{code}")
@router.get("/tables/{code}/actions")
async def show_table(request: Request, code: str) -> Response:
    visit = await current(request, tidy_code(code))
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
    form, code, store, now = (
        await read_form(request),
        tidy_code(code),
        database(request),
        time.time(),
    )
    try:
        verb, who = choice(form, "action", ACTIONS), await player_token(request)
        if verb == "again":
            limits(request).tables.spend(address(request))
            return see_other(table_path(await store.write(tables.play_again, who, code, now)))
        if verb == "sit":
            seat = optional_number(form, "seat")
            visit = await store.write(tables.sit, who, code, name_in(form), seat, now)
        else:
            coup = optional_number(form, "coup")
            visit = await store.write(tables.act, who, code, action_in(form, verb), coup, now)
    except Refusal as refusal:
        return await _reply(request, await current(request, code), refusal, form.get("name", ""))
    watching(request).publish(visit.room)
    return await _reply(request, visit) if is_htmx(request) else see_other(table_path(code))


async def current(request: Request, code: str) -> Visit:
    """The table as it is now. Looking at it runs its clock, and shows that its host is there."""
    store, now = database(request), time.time()
    visit = await store.read(tables.look, token(request), code)
    if visit.room.is_overdue(now):
        return visit._replace(room=await store.write(tables.keep_time, code, now))
    if visit.is_hosting_a_lobby:
        await store.write(tables.keep_host, code, now)
    return visit


async def _reply(
    request: Request, visit: Visit, refusal: Refusal | None = None, typed_name: str = ""
) -> Response:
    scene = Scene.of(*visit, time.time())
    scene.refusal, scene.typed_name = str(refusal or ""), typed_name
    if is_htmx(request):
        response = partial(request, "spanish_monte/table.html", scene=scene, origin=origin(request))
    else:
        response = await page(request, "spanish_monte/play.html", scene=scene)
    return refused(response, refusal)


async def _front_page(request: Request, form: Form, refusal: Refusal | None = None) -> Response:
    matches = await database(request).read(tables.matches, token(request))
    context = {"matches": matches, "form": form, "refusal": refusal}
    return refused(await page(request, "spanish_monte/front.html", **context), refusal)
