"""A group: starting one, a player's list of them, its dailies, its options and its results."""

import time

from fastapi import APIRouter, Request, Response

from app.engine.catalogue import DEFAULT_GAME
from app.engine.errors import Refusal
from app.services import preferences
from app.services.challenges import joining, listing, results, rounds, week
from app.services.record.reading import PAGE
from app.store.challenges import Options
from app.web.challenges.pages import (
    NUMBERS,
    code_in,
    group_page,
    member_in,
    to_round,
    wish_in,
)
from app.web.challenges.results_file import as_csv
from app.web.challenges.week_view import WeekView
from app.web.context import caller, see_other
from app.web.downloads import download, separator_in
from app.web.errors import refused
from app.web.forms import Form, choice, number, optional_number, read_form, read_query, switch_in
from app.web.names import LONGEST_TITLE, tidy_name
from app.web.rendering import language, page, today
from app.web.way_back import own_address

router = APIRouter()

_GROUPS_LISTED = 100


def _options_in(form: Form) -> dict[str, str | int]:
    """Read those of a group's options that the form has."""
    switches = {name: switch_in(form, name) for name in Options._fields[1:]}
    chosen: dict[str, str | int] = {
        name: int(on) for name, on in switches.items() if on is not None
    }
    if "title" in form:
        chosen["title"] = tidy_name(form["title"], longest=LONGEST_TITLE)
    return chosen


@router.get("/challenges")
async def list_challenges(request: Request) -> Response:
    who, first = caller(request), optional_number(read_query(request), "from") or 0
    listed = await who.read(listing.rounds, first, PAGE + 1)
    groups = [] if first else await who.read(listing.groups, _GROUPS_LISTED, lasting=True)
    return await page(
        request,
        "challenges/list.html",
        deals=[(one.challenge.game, one.challenge.deal) for one in listed],
        news=None,  # the list marks it
        groups=groups,
        listed=listed[:PAGE],
        older=first + PAGE if len(listed) > PAGE else None,
    )


@router.get("/challenges/new")
async def ask_about_new_group(request: Request) -> Response:
    return await page(request, "challenges/new_group.html", refusal=None, typed={})


@router.post("/challenges")
async def make_group(request: Request) -> Response:
    form = read_form(request)
    try:
        wish, maker = wish_in(form), member_in(form)
        options = Options._make((Options()._asdict() | _options_in(form)).values())
        rules = wish.rules or DEFAULT_GAME
        code = await rounds.new_group(caller(request), rules, wish, options, maker)
    except Refusal as refusal:
        again = await page(request, "challenges/new_group.html", refusal=refusal, typed=form)
        return refused(again, refusal)
    return see_other(f"/challenges/{code}")


@router.get("/challenges/{code}/today")
async def show_dailies(request: Request) -> Response:
    who, day = caller(request), today(request)
    found, played = await who.read_long(week.read, code_in(request), day)
    lang = language(request, await who.read(preferences.find))
    return await group_page(request, "today", found, week=WeekView(lang, found, played, day))


@router.post("/challenges/{code}/dailies")
async def share_dailies(request: Request) -> Response:
    form = read_form(request)
    shares = choice(form, "dailies", ("on", "off")) == "on"
    await caller(request).write(joining.share_dailies, code_in(request), shares)
    back = own_address(form.get("back", ""))
    return see_other(back) if back else to_round(request, "/today")


@router.get("/challenges/{code}/options")
async def show_options(request: Request) -> Response:
    return await group_page(request, "options")


@router.post("/challenges/{code}/options")
async def change_options(request: Request) -> Response:
    try:
        changes = _options_in(read_form(request))
        await caller(request).write(joining.change_options, code_in(request), changes)
    except Refusal as refusal:
        return await group_page(request, "options", refusal=refusal)
    return to_round(request)


@router.post("/challenges/{code}/rename")
async def rename(request: Request) -> Response:
    try:
        name = member_in(read_form(request)).name or ""
        await caller(request).write(joining.rename, code_in(request), name, time.time())
    except Refusal as refusal:
        return await group_page(request, "options", refusal=refusal)
    return to_round(request)


@router.post("/challenges/{code}/leave")
async def leave(request: Request) -> Response:
    remains = await caller(request).write(joining.leave, code_in(request))
    return to_round(request) if remains else see_other("/challenges")


@router.post("/challenges/{code}/remove")
async def remove(request: Request) -> Response:
    player = number(read_form(request), "player", NUMBERS)
    await caller(request).write(joining.remove, code_in(request), player)
    return to_round(request)


@router.get("/challenges/{code}/results.csv")
async def download_results(request: Request) -> Response:
    who, separator = caller(request), separator_in(request)
    codes = await who.read(results.rounds_to_download, code_in(request))
    return download(
        as_csv(results.each_round(who, codes), separator), "monte-results.csv", "text/csv"
    )
