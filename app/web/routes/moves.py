"""Acting on a deal: moves, hints, restarting, giving up."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.engine.errors import Illegal, Refusal
from app.engine.game import HINT, RESIGN, RESTART
from app.engine.moves import parse_move
from app.services import coaching, play, preferences
from app.services.play import Sitting
from app.solver.answers import Hint, Verdict
from app.web.admission import own_search, player_token
from app.web.board import Board, board_of
from app.web.context import (
    addressed,
    database,
    deal_path,
    is_htmx,
    searches,
    see_other,
    token,
    visitor,
)
from app.web.errors import refused
from app.web.forms import Form, choice, optional_number, read_form
from app.web.rendering import page, partial
from app.web.trail import trail_of
from app.web.visitor import BLOCKED

router = APIRouter()

_PATIENCE = 2  # seconds, for a verdict that nearly always takes a few milliseconds


async def move(request: Request) -> Response:
    return await reply(request, await perform(request, await read_form(request)))


# The busiest route takes no parameters, so it can skip the work of resolving them.
router.add_route("/{game}/{deal}/moves", move, ["POST"])


@router.post("/{game}/{deal}/restart")
async def restart(request: Request) -> Response:
    return await reply(request, await perform(request, await read_form(request), RESTART))


@router.post("/{game}/{deal}/resign")
async def resign(request: Request) -> Response:
    return await reply(request, await perform(request, await read_form(request), RESIGN))


@router.post("/{game}/{deal}/hint")
async def give_hint(request: Request) -> Response:
    """The hint is found first and logged after, so one that is not given costs nothing."""
    form, sitting = await read_form(request), await current(request)
    game, hint = sitting.game, None
    try:
        if game.legal:
            hint = await coaching.hint(own_search(request), game)
    except Refusal as refusal:
        return await reply(request, sitting._replace(refusal=refusal))
    form["version"] = form.get("version") or str(game.version)
    sitting = await perform(request, form, HINT)
    still_true = not sitting.refusal and sitting.game.state == game.state
    return await reply(request, sitting, hint if still_true else None)


@router.post("/{game}/{deal}/new")
async def leave_for_new_deal(request: Request) -> Response:
    """Leaving a started game is a loss, so that takes a confirmation."""
    form = await read_form(request)
    sitting = await current(request)
    if "level" in form:
        level = choice(form, "level", preferences.CHOICES["level"])
        who = await player_token(request)
        await database(request).write(
            preferences.choose_level, who, sitting.game.rules, level, time.time()
        )
    if sitting.standing == "counts":
        if "confirm" not in form:
            path = deal_path(sitting.game.rules, sitting.game.deal)
            return await page(request, "give_up.html", back=path)
        await perform(request, {}, RESIGN)
    return see_other(f"/{sitting.game.rules.slug}/new")


async def current(request: Request) -> Sitting:
    rules, deal = addressed(request)
    return await database(request).read(play.open_deal, token(request), rules, deal)


async def perform(request: Request, form: Form, action: str = "") -> Sitting:
    """Carry out an action; without one, the form's move."""
    rules, deal = addressed(request)
    try:
        action = action or parse_move(form.get("move", ""))
        version = optional_number(form, "version")
        made_at = time.time() - (optional_number(form, "waited") or 0)
        who = await player_token(request)
    except Refusal as refusal:
        return (await current(request))._replace(refusal=refusal)
    sitting = await database(request).write(play.act, who, rules, deal, action, version, made_at)
    if visitor(request).is_new and version:
        # It has seen its own moves, yet sent no cookie.
        return sitting._replace(refusal=Illegal(BLOCKED))
    return sitting


async def reply(request: Request, sitting: Sitting, hint: Hint | None = None) -> Response:
    if not (is_htmx(request) or sitting.refusal):
        return see_other(deal_path(sitting.game.rules, sitting.game.deal))
    board = board_of(sitting, hint, await verdict_after_a_loss(request, sitting))
    if is_htmx(request):
        response = partial(request, "partials/board.html", board=board, is_reply=True)
    else:
        response = await table_page(request, sitting, board)
    return refused(response, sitting.refusal)


async def table_page(request: Request, sitting: Sitting, board: Board) -> HTMLResponse:
    context = {"board": board, "trail": trail_of(sitting.game), "back": board.path}
    return await page(request, "play.html", preferences=board.preferences, **context)


async def verdict_after_a_loss(request: Request, sitting: Sitting) -> Verdict:
    """Whether a rescue is possible at all."""
    game = sitting.game
    if not sitting.can_rescue:
        return "unknown"
    verdict = await coaching.verdict_at_once(game.rules, game.deal)
    if verdict == "unknown":
        with suppress(Refusal, TimeoutError):
            # A rescue's moves read the answer that its loss found, so only that is counted.
            pool = searches(request) if game.legal else own_search(request)
            asked = coaching.verdict(pool, game.rules, game.deal, coaching.AT_THE_TABLE)
            return await asyncio.wait_for(asked, _PATIENCE)
    return verdict
