"""The daily deals, and their calendars."""

import re
import time
from datetime import date

from fastapi import APIRouter, HTTPException, Request, Response

from app.engine.phrases import Phrase
from app.services.learning import daily_puzzle
from app.services.solitaire import daily
from app.web.context import caller, deal_path, game_of_skill, see_other, with_cue
from app.web.rendering import page, today
from app.web.solitaire.calendar import month_of

router = APIRouter()


def open_day(text: str, too_old: str = "before dailies", too_new: str = "day not open") -> date:
    """Read the date of a daily. The other arguments are the codes of two refusals."""
    parts = re.fullmatch(r"(\d{4})[-. ]?(\d\d?)[-. ]?(\d\d?)", text.strip(" .)]"))
    try:
        day = date(*map(int, parts.groups() if parts else "000"))
    except ValueError:
        raise HTTPException(404, Phrase("not a date")) from None
    if day < daily.FIRST_DAY:
        raise HTTPException(404, Phrase(too_old, day=daily.FIRST_DAY))
    if day > daily.last_open_day(time.time()):
        raise HTTPException(404, Phrase(too_new, day=day))
    return day


@router.get("/{game}/daily")
async def todays_deal(request: Request, game: str) -> Response:
    response = await days_deal(request, game, daily.today(time.time()).isoformat())
    # The page's script moves on if the browser's date is not UTC's.
    return with_cue(request, response, "#today")


@router.get("/{game}/daily/{day}")
async def days_deal(request: Request, game: str, day: str) -> Response:
    rules = game_of_skill(game)
    deal = await daily.deal_of(caller(request), rules, open_day(day))
    return see_other(deal_path(rules, deal))


@router.get("/{game}/calendar")
async def show_calendar(request: Request, game: str, month: str = "") -> Response:
    rules, who, day = game_of_skill(game), caller(request), today(request)
    within = open_day(f"{month}-01") if month else day
    days, standing = await who.read(daily.calendar, rules, day)
    return await page(
        request,
        "calendar.html",
        rules=rules,
        month=month_of(within, days, time.time()),
        daily=standing,
        today=day,
        play_path=f"/{rules.slug}",
    )


@router.get("/today")
async def show_today(request: Request) -> Response:
    day = today(request)
    dailies = await caller(request).read(daily.every_game, day)
    solved = await caller(request).read(daily_puzzle.is_solved, day)
    return await page(request, "today.html", today=day, dailies=dailies, solved_today=solved)
