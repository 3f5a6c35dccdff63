"""A review's pages: the finding, every move, and a better round."""

from fastapi import HTTPException, Request, Response

from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services.solitaire import chart
from app.services.solitaire.finished import Finished
from app.solver.review import Review
from app.web.context import addressed, caller, deal_path
from app.web.forms import optional_number, read_query
from app.web.rendering import find_preferences, language, page
from app.web.solitaire.findings import finding
from app.web.solitaire.rounds import RoundView, round_views
from app.web.solitaire.steps import step_view, with_better_play
from app.web.way_back import way_back


def step_asked(request: Request, default: int) -> int:
    step = optional_number(read_query(request), "step")
    return default if step is None else step


def way_out(request: Request, rules: Solitaire, deal: int) -> str:
    return way_back(request) or deal_path(rules, deal)


async def review_page(
    request: Request, ended: Finished, review: Review, attempt: int, *, has_puzzle: bool
) -> Response:
    who, rules, deal = caller(request), ended.game.rules, ended.game.deal
    rounds = round_views(ended.game, review.rounds)
    if (number := optional_number(read_query(request), "round")) is not None:
        return await _better_round(request, rounds, number, attempt)
    turning_point = 0 if review.cause == "won" else review.last_chance or 0
    found = finding(language(request, await find_preferences(request)), review, ended.game)
    step = step_asked(request, turning_point if found.slip is None else found.slip)
    shown = step_view(rules, deal, ended.game.moves, step, review)
    is_stepping, showing = "step" in request.query_params, ""
    if review.mistake and not is_stepping:
        showing = "yours" if request.query_params.get("show") == "yours" else "better"
        if showing == "better":
            shown = with_better_play(shown, ended.game.moves, review.mistake)
    return await page(
        request,
        "review/own_steps.html" if is_stepping else "review/finding.html",
        deals=[(rules.slug, deal)],
        shown=shown,
        showing=showing,
        found=found,
        has_puzzle=has_puzzle,
        chances=await chart.estimates(who, ended.game) if is_stepping else (),
        rounds=rounds,
        review=review,
        ended=ended,
        attempt=attempt,
        back=way_out(request, rules, deal),
    )


async def _better_round(
    request: Request, rounds: list[RoundView], number: int, attempt: int
) -> Response:
    rules, deal = addressed(request)
    found = next((one for one in rounds if one.number == number and one.line), None)
    if found is None:
        raise HTTPException(404, Phrase("no better round"))
    shown = step_view(rules, deal, found.line, step_asked(request, found.parting))
    context = {"round": found, "attempt": attempt, "back": way_out(request, rules, deal)}
    return await page(request, "review/round.html", shown=shown, **context)
