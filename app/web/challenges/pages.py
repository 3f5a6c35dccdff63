"""What the routes of challenges share: reading their forms, and drawing a group's pages."""

import re
from typing import Any

from fastapi import Request, Response

from app.engine.errors import Refusal
from app.machinery.limits import PLAYERS_A_CHALLENGE
from app.services import preferences
from app.services.challenges import standings
from app.services.challenges.rounds import Newcomer, Wish
from app.services.challenges.standings import Standings
from app.web.challenges.scoreboard import Scoreboard
from app.web.context import caller, game_of_skill, see_other
from app.web.errors import refused
from app.web.forms import Form, level_in, read_form, switch_in
from app.web.names import tidy_name
from app.web.rendering import language, page

NUMBERS = range(1, 10**9)


def code_in(request: Request) -> str:
    """Read the code in the address, in any case, without what a chat program added to the link."""
    return re.sub(r"[^0-9a-z]", "", request.path_params["code"].lower().partition("&")[0])[:40]


def to_round(request: Request, part: str = "") -> Response:
    """Lead to the page of the challenge in the address, or to one beneath it."""
    return see_other(f"/challenges/{code_in(request)}{part}")


def member_in(form: Form) -> Newcomer:
    """Read who is joining. The name is None if its field was left out, and empty if blank."""
    typed = form.get("name")
    return Newcomer(None if typed is None else tidy_name(typed), switch_in(form, "dailies"))


def wish_in(form: Form) -> Wish:
    game = form.get("game", "").strip()
    return Wish(
        game_of_skill(game) if game else None, level_in(form), bool(switch_in(form, "race"))
    )


async def group_page(
    request: Request,
    template: str,
    found: Standings | None = None,
    refusal: Refusal | None = None,
    **context: Any,
) -> Response:
    """Draw one of a group's pages. After a refusal, its form keeps what was typed."""
    who = caller(request)
    found = found or await who.read(standings.find, code_in(request))
    chosen, signed_out = await who.read(preferences.find_for_page)
    scores = Scoreboard(language(request, chosen), found)
    response = await page(
        request,
        f"challenges/{template}.html",
        deals=[(found.challenge.game, found.challenge.deal)],
        preferences=chosen,
        signed_out=signed_out,
        scores=scores,
        rules=scores.rules,
        refusal=refusal,
        typed=read_form(request) if refusal else {},
        most=PLAYERS_A_CHALLENGE,
        **context,
    )
    return refused(response, refusal)
