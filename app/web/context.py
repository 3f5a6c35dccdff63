"""What a route needs from the request: who is asking, and the game in the address."""

import re

from fastapi import HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.engine.catalogue import bare_name, find_game
from app.engine.deals import parse_deal
from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.machinery.network import http_address, is_this_machine
from app.services.caller import Caller
from app.settings import NO_ADDRESS
from app.web.language.wording import game_name


def caller(request: Request) -> Caller:
    found: Caller = request.scope["caller"]
    return found


def is_htmx(request: Request) -> bool:
    return request.headers.get("hx-request") == "true"


def is_browser(request: Request) -> bool:
    """Whether a browser is opening a page, as against a program or a page's script."""
    return "text/html" in request.headers.get("accept", "")


def can_ask_again(request: Request) -> bool:
    """Whether a page is asking, which can show something else while it waits. A program can't."""
    return is_browser(request) or is_htmx(request)


def origin(request: Request) -> str:
    """The site's address, for links that leave the page.

    It is as the visitor reached it, unless that is `localhost`, which leads a phone nowhere.
    """
    scheme, host = request.scope["scheme"], request.headers.get("host", "")
    address = request.app.state.settings.network_address
    if address not in (None, NO_ADDRESS) and scheme == "http" and _is_own_screen(request, host):
        return http_address(address, request.scope["server"][1])
    return f"{scheme}://{host}"


def _is_own_screen(request: Request, host: str) -> bool:
    """Whether this machine asks for itself. What a container's port passes on comes from afar."""
    name = re.sub(r":\d+$", "", host)
    return is_this_machine(name) and is_this_machine(caller(request).host)


def rules_named(name: str) -> Solitaire:
    rules = find_game(name)
    if rules is None:
        raise HTTPException(404, Phrase("no such game"))
    return rules


def game_of_skill(name: str) -> Solitaire:
    rules = rules_named(name)
    if not rules.takes_skill:
        raise HTTPException(404, Phrase("takes no skill", game=game_name(rules)))
    return rules


def is_spanish_monte(name: str) -> bool:
    return bare_name(name) in ("spanishmonte", "montebank")


def deal_numbered(text: str) -> int:
    try:
        return parse_deal(text)
    except Malformed as error:
        raise HTTPException(404, error.reason) from None


def addressed(request: Request) -> tuple[Solitaire, int]:
    """The game and the deal in an address like /{game}/{deal}/…"""
    return rules_named(request.path_params["game"]), deal_numbered(request.path_params["deal"])


def deal_path(rules: Solitaire, deal: int) -> str:
    return f"/{rules.slug}/{deal}"


def see_other(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def with_cue(request: Request, redirect: Response, cue: str) -> Response:
    """Tells the next page's script how a browser got there. The script tidies the address."""
    if is_browser(request):
        redirect.headers["location"] += cue
    return redirect
