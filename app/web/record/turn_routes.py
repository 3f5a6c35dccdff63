"""Taking turns on one device. Each player has a token, and the others' wait in cookies."""

from fastapi import APIRouter, Request, Response

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.machinery.limits import PLAYERS_A_DEVICE
from app.services.identity import new_token
from app.services.record import turns
from app.web.context import caller, see_other
from app.web.forms import read_form
from app.web.rendering import page
from app.web.visitor import Jar, device_id, order_waiting_moves
from app.web.way_back import way_back

router = APIRouter()


async def _players(request: Request) -> tuple[Jar, dict[str, str]]:
    """Return the cookies, and the name of each token there that has a record."""
    jar, back = Jar.of(request.scope, request.headers), way_back(request)
    code = back.split("/")[2] if back.startswith("/challenges/") else ""
    return jar, await caller(request).read(turns.names, jar.waiting, code)


@router.get("/turns")
async def ask_whose_turn(request: Request) -> Response:
    _, names = await _players(request)
    current = names.pop(caller(request).token, None)
    others = [(device_id(token), name) for token, name in names.items()]
    return await page(request, "record/turns.html", current=current, others=others, news=None)


@router.post("/turns")
async def take_turn(request: Request) -> Response:
    """Hand the device to the player named by the field `player`, or else to a new one."""
    who, wanted = caller(request), read_form(request).get("player", "").strip()
    who.require_cookies()
    jar, names = await _players(request)
    token = next((token for token in names if device_id(token) == wanted), None)
    if wanted and token is None:
        raise Illegal(Phrase("no such turn"))
    if token is None and len(names) >= PLAYERS_A_DEVICE:
        raise Illegal(Phrase("too many turns", most=PLAYERS_A_DEVICE))
    # Whoever has stored nothing is as good as new, so a second press changes nothing.
    token = token or (new_token() if who.token in names else who.token)
    response = see_other(way_back(request) or "/games")
    if token == who.token:
        return response
    for cookie in jar.cookies_to_keep_waiting([other for other in names if other != token]):
        response.headers.append("set-cookie", cookie)
    who.token = token  # the reply's other cookies follow from this
    return order_waiting_moves(request, response, "turn", device_id(token))
