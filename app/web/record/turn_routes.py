"""Taking turns on one device. Each player has a token, and the others' wait in cookies."""

from collections import Counter

from fastapi import APIRouter, Request, Response

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.machinery.limits import PLAYERS_A_DEVICE
from app.services import preferences
from app.services.identity import new_token
from app.services.names import likeness
from app.services.record import turns
from app.store.players import Player
from app.web.challenges.scoreboard import names_of
from app.web.context import caller, see_other
from app.web.forms import read_form
from app.web.rendering import language, page
from app.web.visitor import Jar, device_id, order_waiting_moves
from app.web.way_back import way_back

router = APIRouter()


async def _players(request: Request) -> tuple[Jar, dict[str, Player]]:
    jar = Jar.of(request.scope, request.headers)
    return jar, await caller(request).read(turns.on_device, jar.waiting)


async def _names(request: Request, players: dict[str, Player]) -> dict[str, str]:
    """Name each token: as the group that they came from does, or else as they last did.

    Those who would look alike are numbered by the age of their records, which never changes.
    """
    who, back = caller(request), way_back(request)
    lang = language(request, await who.read(preferences.find))
    code = back.split("/")[2] if back.startswith("/challenges/") else ""
    maker_id, members = await who.read(turns.group_of, code)
    in_group = {maker_id or 0: lang.gettext("The group's maker")} | names_of(lang, members)
    names = {
        token: in_group.get(player.id) or preferences.of(player).name or lang.gettext("No name")
        for token, player in players.items()
    }
    holders = Counter(map(likeness, names.values()))
    return {
        token: f"{name} · {place}" if holders[likeness(name)] > 1 else name
        for place, (token, name) in enumerate(names.items(), 1)
    }


@router.get("/turns")
async def ask_whose_turn(request: Request) -> Response:
    _, players = await _players(request)
    names = await _names(request, players)
    current = names.pop(caller(request).token, None)
    others = [(device_id(token), name) for token, name in names.items()]
    return await page(request, "record/turns.html", current=current, others=others, news=None)


@router.post("/turns")
async def take_turn(request: Request) -> Response:
    """Hand the device to the player named by the field `player`, or else to a new one."""
    who, wanted = caller(request), read_form(request).get("player", "").strip()
    who.require_cookies()
    jar, players = await _players(request)
    token = next((token for token in players if device_id(token) == wanted), None)
    if wanted and token is None:
        raise Illegal(Phrase("no such turn"))
    if token is None and len(players) >= PLAYERS_A_DEVICE:
        raise Illegal(Phrase("too many turns", most=PLAYERS_A_DEVICE))
    # Whoever has stored nothing is as good as new, so a second press changes nothing.
    token = token or (new_token() if who.token in players else who.token)
    response = see_other(way_back(request) or "/challenges")
    if token == who.token:
        return response
    for cookie in jar.cookies_to_keep_waiting([other for other in players if other != token]):
        response.headers.append("set-cookie", cookie)
    who.token = token  # the reply's other cookies follow from this
    return order_waiting_moves(request, response, "turn", device_id(token))
