"""A review's pages: the finding, every move, and a better round."""

from fastapi import HTTPException, Request, Response

from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services.solitaire import chart
from app.services.solitaire.finished import Finished
from app.solver.review import Review
from app.web.context import addressed, caller, deal_path
from app.web.forms import optional_number, read_query
from app.web.rendering import find_preferences, language, page
from app.web.solitaire.findings import finding, first_slip
from app.web.solitaire.marks import Marked, moves_marked
from app.web.solitaire.rounds import RoundView, round_views
from app.web.solitaire.steps import step_view
from app.web.way_back import way_back


def step_asked(request: Request, default: int) -> int:
    step = optional_number(read_query(request), "step")
    return default if step is None else step


def way_out(request: Request, rules: Solitaire, deal: int) -> str:
    return way_back(request) or deal_path(rules, deal)


async def waiting_page(request: Request, ended: Finished, attempt: int) -> Response:
    """The game as it ended, until its review is ready."""
    rules, deal, moves = ended.game.rules, ended.game.deal, ended.game.moves
    return await page(
        request,
        "review/waiting.html",
        deals=[(rules.slug, deal)],
        shown=step_view(rules, deal, moves, len(moves)),
        attempt=attempt,
        back=way_out(request, rules, deal),
    )


async def review_page(
    request: Request, ended: Finished, review: Review, attempt: int, *, has_puzzle: bool
) -> Response:
    who, rules, deal = caller(request), ended.game.rules, ended.game.deal
    rounds = round_views(ended.game, review.rounds)
    if (number := optional_number(read_query(request), "round")) is not None:
        return await _better_round(request, rounds, number, attempt)
    lang, query = language(request, await find_preferences(request)), request.query_params
    slip = None if query.get("about") == "loss" else first_slip(lang, review, ended.game)
    found = slip or finding(lang, review, ended.game)
    sides = {side.name: side for side in found.sides}
    side = sides.get(query.get("show", "")) or sides.get(found.opens_on) or found.sides[0]
    step, is_stepping = step_asked(request, side.step), "step" in query
    marked = _faults_at(review, ended.game.moves, step) if is_stepping else side.marked
    return await page(
        request,
        "review/own_steps.html" if is_stepping else "review/finding.html",
        deals=[(rules.slug, deal)],
        shown=step_view(rules, deal, ended.game.moves, step, marked),
        showing=side,
        found=found,
        is_of_a_slip=bool(slip),
        about="loss" if query.get("about") == "loss" else "",
        has_puzzle=has_puzzle,
        chances=await chart.estimates(who, ended.game) if is_stepping else (),
        rounds=rounds,
        review=review,
        ended=ended,
        attempt=attempt,
        back=way_out(request, rules, deal),
    )


def _faults_at(review: Review, moves: tuple[Move, ...], step: int) -> Marked | None:
    """The marks of the move after `step`, if it lost the game or left cards behind."""
    lost = review.instead and review.instead.played and step == review.last_chance
    slipped = any(one.lesson and one.slip == step for one in review.rounds)
    return moves_marked(played=moves[step]) if lost or slipped else None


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
