"""Looking at the record: figures, history, and the games menu."""

import time

from fastapi import APIRouter, Request, Response

from app.engine.figures import Figures
from app.services.record import ownership, reading
from app.services.record.reading import Overview
from app.services.solitaire import daily
from app.web.context import caller, is_spanish_monte, rules_named
from app.web.forms import optional_number, read_query
from app.web.record import charts
from app.web.rendering import page
from app.web.solitaire.calendar import month_of

router = APIRouter()


def _borne_out(done: str, overview: Overview) -> str:
    """An address can be kept or sent on, so its word counts only while the record agrees."""
    is_true = {
        "reset": not (overview.figures or overview.matches.played),
        "delete": not overview.is_stored,
    }
    return done if is_true.get(done) else ""


@router.get("/stats")
async def show_stats(request: Request, game: str = "", done: str = "") -> Response:
    who, now = caller(request), time.time()
    if is_spanish_monte(game):
        first = optional_number(read_query(request), "from") or 0
        matches, memberships, older = await who.read(reading.tables_sat_at, first)
        context = {"matches": matches, "memberships": memberships, "older": older}
        return await page(request, "record/matches.html", **context)
    rules = rules_named(game) if game.strip().lower() not in ("", "overall") else None
    overview = await who.read(reading.overview, rules, now)
    figures = overview.figures.get(rules.slug if rules else "", Figures())
    joined, merged = await ownership.news_of_joining(who)
    return await page(
        request,
        "record/stats.html",
        rules=rules,
        play_path=f"/{rules.slug}" if rules else "/",
        overview=overview,
        done="joined" if joined else _borne_out(done, overview),
        merged=merged,
        figures=figures,
        percentages=charts.win_percentages(figures, overview.recent),
        bands=charts.cards_left(overview.recent),
        month=overview.days and month_of(daily.today(now), overview.days, now),
    )


@router.get("/history")
async def show_history(request: Request) -> Response:
    before = optional_number(read_query(request), "before")
    history = await caller(request).read(reading.history, before)
    return await page(request, "record/history.html", history=history, before=before)


@router.get("/games")
async def show_games(request: Request) -> Response:
    in_progress, matches = await caller(request).read(reading.games_menu)
    return await page(request, "games.html", in_progress=in_progress, matches=matches)
