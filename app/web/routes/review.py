"""Looking back: verdicts, reviews, winning lines and shared replays."""

import re
import time

from fastapi import APIRouter, HTTPException, Request, Response

from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.rules import AnyRules
from app.services import coaching, finished
from app.services.finished import Finished
from app.solver.review import Review
from app.web.admission import own_search
from app.web.context import (
    addressed,
    database,
    deal_path,
    game_of_skill,
    is_browser,
    searches,
    see_other,
    token,
)
from app.web.forms import optional_number, read_form
from app.web.rendering import page
from app.web.stepping import finding, still_of
from app.web.way_back import way_back

router = APIRouter()


def _step(request: Request, default: int) -> int:
    step = optional_number(dict(request.query_params), "step")
    return default if step is None else step


async def _finished(request: Request, attempt: int = 0) -> Finished:
    game_of_skill(request.path_params["game"])
    return await database(request).read(finished.find, token(request), *addressed(request), attempt)


def _back(request: Request, game: Game) -> str:
    return way_back(request) or deal_path(game.rules, game.deal)


async def _review(request: Request, game: Game) -> Review:
    """Stepping reads one cached review many times a second, so only opening it is counted."""
    pool = searches(request) if "step" in request.query_params else own_search(request)
    return await coaching.review_of(pool, game)


@router.get("/{game}/{deal}/verdict")
async def show_verdict(request: Request) -> Response:
    rules, deal = addressed(request)
    verdict = await coaching.verdict(own_search(request), rules, deal, coaching.THOROUGHLY)
    path = deal_path(rules, deal)
    return await page(request, "verdict.html", rules=rules, deal=deal, verdict=verdict, back=path)


@router.get("/{game}/{deal}/review")
async def show_review(request: Request) -> Response:
    attempt = optional_number(dict(request.query_params), "attempt") or 0
    ended = await _finished(request, attempt)
    game = ended.game
    review = await _review(request, game)
    turning_point = 0 if review.cause == "won" else review.last_chance or 0
    step = _step(request, turning_point)
    better = review.better.move if review.better and step == turning_point else ""
    return await page(
        request,
        "review/own.html",
        still=still_of(game.rules, game.deal, game.moves, step, better),
        review=review,
        finding=finding(review, game),
        can_rescue=ended.can_rescue,
        rescue_moves=ended.rescue_moves,
        attempt=attempt,
        back=_back(request, game),
    )


@router.post("/{game}/{deal}/retry")
async def try_again(request: Request) -> Response:
    rules, deal = addressed(request)
    step = optional_number(await read_form(request), "step") or 0
    await database(request).write(
        finished.try_again, token(request), rules, deal, step, time.time()
    )
    return see_other(deal_path(rules, deal))


@router.post("/{game}/{deal}/solution")
async def ask_for_a_win(request: Request) -> Response:
    rules, deal = addressed(request)
    review = await _review(request, (await _finished(request)).game)
    if review.last_chance is None:
        raise Illegal("There is no win to show: none was found for this deal.")
    await _make_final(request, rules, deal)
    return see_other(f"{deal_path(rules, deal)}/solution")


@router.get("/{game}/{deal}/solution")
async def show_a_win(request: Request) -> Response:
    ended = await _finished(request)
    game = ended.game
    review = await _review(request, game)
    if not ended.shown_a_win or review.last_chance is None:
        return see_other(f"{deal_path(game.rules, game.deal)}/review")
    moves = game.moves[: review.last_chance] + review.win
    still = still_of(game.rules, game.deal, moves, _step(request, review.last_chance))
    context = {"still": still, "parting": review.last_chance, "back": _back(request, game)}
    return await page(request, "review/solution.html", **context)


@router.post("/{game}/{deal}/replay")
async def share_replay(request: Request) -> Response:
    code = await database(request).write(finished.share, token(request), *addressed(request))
    return see_other(f"/replays/{code}")


@router.get("/replays/{code}")
async def show_replay(request: Request, code: str) -> Response:
    code = re.sub(r"\W", "", code.lower())
    replay = await database(request).read(finished.shared, token(request), code)
    if replay is None:
        raise HTTPException(404, "There is no such replay. Its player may have deleted it.")
    game, watching = replay.game, "step" in request.query_params
    # A link copied in mid-replay must not skip the invitation's warning.
    if (
        replay.ends_rescue
        and is_browser(request)
        and code not in request.headers.get("referer", "")
    ):
        watching = False
    still = still_of(game.rules, game.deal, game.moves, _step(request, 0))
    if watching and replay.makes_final:
        await _make_final(request, game.rules, game.deal)
    return await page(
        request,
        "review/replay.html" if watching else "review/invitation.html",
        still=still,
        replay=replay,
        cards_left=game.rules.cards_left(game.state),
        address=f"/replays/{code}",
        back=_back(request, game),
    )


async def _make_final(request: Request, rules: AnyRules, deal: int) -> None:
    await database(request).write(
        finished.accept_being_shown_a_win, token(request), rules, deal, time.time()
    )
