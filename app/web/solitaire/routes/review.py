"""Looking back: verdicts, reviews, winning lines and shared replays."""

import re
import time

from fastapi import APIRouter, HTTPException, Request, Response

from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services.learning import mistakes
from app.services.solitaire import coaching, finished, reviewing
from app.services.solitaire.finished import Replay
from app.web.context import (
    addressed,
    caller,
    can_ask_again,
    deal_path,
    game_of_skill,
    is_browser,
    see_other,
)
from app.web.forms import optional_number, read_form, read_query
from app.web.rendering import page
from app.web.solitaire.review_page import review_page, step_asked, waiting_page, way_out
from app.web.solitaire.steps import step_view

router = APIRouter()

_PATIENCE_OF_A_PAGE = 0.3  # seconds. After that, it shows the game until the finding is ready.


def _reviewable(request: Request) -> tuple[Solitaire, int]:
    game_of_skill(request.path_params["game"])
    return addressed(request)


@router.get("/{game}/{deal}/verdict")
async def show_verdict(request: Request) -> Response:
    rules, deal = addressed(request)
    verdict = await coaching.verdict(caller(request), rules, deal)
    context = {"rules": rules, "deal": deal, "verdict": verdict, "back": deal_path(rules, deal)}
    return await page(request, "verdict.html", deals=[(rules.slug, deal)], **context)


@router.get("/{game}/{deal}/review")
async def show_review(request: Request) -> Response:
    attempt = optional_number(read_query(request), "attempt") or 0
    rules, deal = _reviewable(request)
    who = caller(request)
    # Only the first page can grow out of the waiting one: the steps need a script of their own.
    is_first_page = {"step", "round"}.isdisjoint(request.query_params)
    is_brief = is_first_page and can_ask_again(request)
    patience = _PATIENCE_OF_A_PAGE if is_brief else reviewing.PATIENCE
    ended, review = await reviewing.review(who, rules, deal, attempt, patience)
    if review is None:
        if not is_first_page:
            first_page = request.url.remove_query_params(["step", "round"])
            return see_other(str(first_page.replace(scheme="", netloc="")))
        return await waiting_page(request, ended, attempt)
    has_puzzle = bool(review.mistake) and await mistakes.keep(
        who, ended.game, review.last_chance or 0
    )
    return await review_page(request, ended, review, attempt, has_puzzle=has_puzzle)


@router.post("/{game}/{deal}/retry")
async def try_again(request: Request) -> Response:
    rules, deal = addressed(request)
    step = optional_number(read_form(request), "step") or 0
    await caller(request).write(finished.try_again, rules, deal, step, time.time())
    return see_other(deal_path(rules, deal))


@router.post("/{game}/{deal}/rewind")
async def rewind(request: Request) -> Response:
    (rules, deal), form = addressed(request), read_form(request)
    step, version = optional_number(form, "step") or 0, optional_number(form, "version")
    await caller(request).write(finished.rewind, rules, deal, step, version, time.time())
    return see_other(deal_path(rules, deal))


@router.post("/{game}/{deal}/solution")
async def ask_for_a_win(request: Request) -> Response:
    rules, deal = _reviewable(request)
    await reviewing.ask_for_a_win(caller(request), rules, deal)
    return see_other(f"{deal_path(rules, deal)}/solution")


@router.get("/{game}/{deal}/solution")
async def show_a_win(request: Request) -> Response:
    rules, deal = _reviewable(request)
    win = await reviewing.win_shown(caller(request), rules, deal)
    if win is None:
        return see_other(f"{deal_path(rules, deal)}/review")
    moves, parting = win
    shown = step_view(rules, deal, moves, step_asked(request, parting))
    context = {"shown": shown, "parting": parting, "back": way_out(request, rules, deal)}
    return await page(request, "review/solution.html", deals=[(rules.slug, deal)], **context)


@router.post("/{game}/{deal}/replay")
async def share_replay(request: Request) -> Response:
    return see_other(f"/replays/{await caller(request).write(finished.share, *addressed(request))}")


@router.get("/replays/{code}")
async def show_replay(request: Request, code: str) -> Response:
    code = re.sub(r"\W", "", code.lower())
    replay = await caller(request).read(finished.shared, code)
    if replay is None:
        raise HTTPException(404, Phrase("no such replay"))
    address, game = f"/replays/{code}", replay.game
    return await replay_page(request, replay, address, way_out(request, game.rules, game.deal))


async def replay_page(
    request: Request, replay: Replay, address: str, back: str, player: str = ""
) -> Response:
    """`player` is the name of whoever played it, in a challenge."""
    game = replay.game
    # A link copied in mid-replay must not skip the invitation's warning.
    unwarned = is_browser(request) and address not in request.headers.get("referer", "").lower()
    watching = "step" in request.query_params and not (replay.ends_rescue and unwarned)
    shown = step_view(game.rules, game.deal, game.moves, step_asked(request, 0))
    if watching:
        await reviewing.watch(caller(request), replay)
    invitation = "challenges/before_replay.html" if player else "review/invitation.html"
    return await page(
        request,
        "review/replay.html" if watching else invitation,
        deals=[(game.rules.slug, game.deal)],
        shown=shown,
        replay=replay,
        player=player,
        cards_left=game.rules.cards_left(game.state),
        address=address,
        back=back,
    )
