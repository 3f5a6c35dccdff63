"""Looking at the record: figures, history, and the games menu."""

import time

from fastapi import APIRouter, Request, Response

from app.engine.figures import Figures
from app.services import daily, ownership, record, tables
from app.services.record import Overview
from app.web import charts
from app.web.calendar import month_of
from app.web.context import database, is_spanish_monte, rules_named, token
from app.web.forms import optional_number
from app.web.rendering import page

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
    store, now = database(request), time.time()
    if is_spanish_monte(game):
        everyone = await store.read(record.memberships, token(request))
        first = optional_number(dict(request.query_params), "from") or 0
        return await page(
            request,
            "record/matches.html",
            matches=tables.summary(everyone),
            memberships=everyone[first : first + record.PAGE],
            older=first + record.PAGE if len(everyone) > first + record.PAGE else None,
        )
    rules = rules_named(game) if game.strip().lower() not in ("", "overall") else None
    overview = await store.read(record.overview, token(request), rules, now)
    figures = overview.figures.get(rules.slug if rules else "", Figures())
    joined, merged = await store.read(ownership.just_joined, token(request))
    if joined:
        await store.write(ownership.clear_notice, token(request))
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
    before = optional_number(dict(request.query_params), "before")
    history = await database(request).read(record.history, token(request), before)
    return await page(request, "record/history.html", history=history, before=before)


@router.get("/games")
async def show_games(request: Request) -> Response:
    store = database(request)
    return await page(
        request,
        "games.html",
        in_progress=await store.read(record.in_progress, token(request)),
        matches=await store.read(tables.matches, token(request)),
    )
