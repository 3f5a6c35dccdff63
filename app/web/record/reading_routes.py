"""Looking at the record: figures, history, and the games menu."""

import re
import time

from fastapi import APIRouter, Request, Response

from app.engine.figures import Figures
from app.services.record import ownership, reading
from app.services.record.reading import Overview
from app.services.skill import losses, progress
from app.services.solitaire import milestones
from app.web.context import caller, can_ask_again, is_spanish_monte, rules_named
from app.web.forms import optional_number, read_query
from app.web.record import charts
from app.web.rendering import page, today
from app.web.solitaire.calendar import month_of
from app.web.way_back import way_back

router = APIRouter()


def _if_still_true(done: str, overview: Overview) -> str:
    """Return the news in `?done=` only if the record agrees, as addresses get kept and shared."""
    is_true = {
        "reset": not (overview.figures or overview.matches.played),
        "delete": not overview.is_stored,
        "signed-out": not (overview.figures or overview.matches.played),
        "nothing": not overview.is_stored,
    }
    return done if is_true.get(done) else ""


def _patience(request: Request) -> float:
    """Seconds to wait for a rating that is being worked out."""
    return 0.3 if can_ask_again(request) else 3


@router.get("/stats")
async def show_stats(request: Request, game: str = "", done: str = "", span: str = "") -> Response:
    who, day = caller(request), today(request)
    if is_spanish_monte(game):
        first = optional_number(read_query(request), "from") or 0
        matches, memberships, older = await who.read(reading.tables_sat_at, first)
        context = {"matches": matches, "memberships": memberships, "older": older}
        played = await who.read(reading.games_with_figures)
        return await page(request, "record/matches.html", played=played, **context)
    rules = rules_named(game) if game.strip().lower() not in ("", "overall") else None
    most = reading.ALL if span.strip().lower() == "all" else reading.RECENT
    read = who.read_long if most == reading.ALL else who.read
    overview = await read(reading.overview, rules, day, most)
    days, daily = overview.calendar or ({}, None)
    figures = overview.figures.get(rules.slug if rules else "", Figures())
    joined, merged = await ownership.news_of_joining(who)
    return await page(
        request,
        "record/stats.html",
        deals=[
            *((saved.game, saved.deal) for saved in overview.unfinished),
            *((one.challenge.game, one.challenge.deal) for one in overview.challenges),
            *(merged.deals if merged else ()),
        ],
        rules=rules,
        play_path=f"/{rules.slug}" if rules else "/",
        overview=overview,
        played=overview.figures,
        done="joined" if joined else _if_still_true(done, overview),
        merged=merged,
        figures=figures,
        progress=await progress.of(who, rules, most, _patience(request)),
        bands=charts.bands(overview.cards_left),
        recent=reading.RECENT,
        today=day,
        daily=daily,
        month=month_of(day, days, time.time()),
    )


@router.get("/milestones")
async def show_milestones(request: Request) -> Response:
    found = await caller(request).read_long(milestones.collect)
    return await page(request, "record/milestones.html", milestones=found)


@router.get("/history")
async def show_history(request: Request) -> Response:
    before = optional_number(read_query(request), "before")
    history = await caller(request).read(reading.history, before)
    if history.unexplained:
        await losses.explain(caller(request), history.unexplained)
        history = await caller(request).read(reading.history, before)
    deals = [(saved.game, saved.deal) for saved in history.games]
    return await page(request, "record/history.html", deals=deals, history=history, before=before)


@router.get("/games")
async def show_games(request: Request) -> Response:
    day = today(request)
    in_progress, matches, dailies, groups = await caller(request).read(reading.games_menu, day)
    left = re.fullmatch(r"/([a-z0-9-]+)/(\d+)", way_back(request))
    deals = [(saved.game, saved.deal) for saved in in_progress.values()]
    return await page(
        request,
        "games.html",
        deals=deals,
        left=left.groups() if left else ("", ""),
        in_progress=in_progress,
        matches=matches,
        groups=groups,
        today=day,
        dailies=dailies,
    )
