"""Owning the record: the private link, downloads, resetting and deleting."""

import re
import time

import segno
from fastapi import APIRouter, Request, Response

from app.engine.errors import Malformed, Refusal
from app.engine.phrases import Phrase
from app.services.caller import Caller
from app.services.identity import find_player, has_left_a_record
from app.services.record import deleting, exporting, ownership
from app.services.record.merging import Report
from app.web.context import caller, origin, see_other
from app.web.downloads import download, separator_in
from app.web.errors import refused
from app.web.forms import read_form
from app.web.record import exports
from app.web.rendering import page
from app.web.visitor import order_waiting_moves
from app.web.way_back import side, way_back

router = APIRouter()

# The key follows a #, which browsers send neither to a server nor in a Referer header.
PRIVATE_LINK = "/private-link-do-not-share"


@router.get("/privacy")
async def show_privacy(request: Request) -> Response:
    return await page(request, "record/privacy.html")


@router.get("/record")
@router.get("/record/link")
async def show_choices(request: Request) -> Response:
    return await page(request, "record/own.html")


@router.post("/record/link")
async def show_private_link(request: Request) -> Response:
    return await _link_page(request, await _make_key(request, replace=False), replaced=False)


@router.post("/record/new-link")
async def replace_private_link(request: Request) -> Response:
    """Replace the link, then redirect, so that reloading the page doesn't replace it again."""
    await _make_key(request, replace=True)
    return see_other(side("/record/new-link", way_back(request)))


@router.get("/record/new-link")
async def show_new_private_link(request: Request) -> Response:
    key = await caller(request).read(ownership.replacement_key)
    return await _link_page(request, key, replaced=True) if key else see_other("/record")


@router.post("/record/stay-apart")
async def stay_signed_out(request: Request) -> Response:
    await caller(request).write(ownership.stay_apart)
    return order_waiting_moves(request, see_other(way_back(request) or "/"), "forget-held")


@router.get(PRIVATE_LINK)
async def ask_before_opening(request: Request) -> Response:
    return await _opening_page(request)


@router.post(PRIVATE_LINK)
async def open_record(request: Request) -> Response:
    form = read_form(request)
    typed = form.get("link", "")
    key = re.search(r"[0-9a-f]{32}", "".join(typed.rpartition("#")[2].lower().split()))
    try:
        if not key:
            raise Malformed(Phrase("not a link"))
        if "preview" in form:
            report = await caller(request).read_long(ownership.preview, key[0])
            return await _opening_page(request, typed=typed, checked=True, report=report)
        await ownership.open_record(caller(request), key[0])
    except Refusal as refusal:
        return await _opening_page(request, refusal, typed)
    return order_waiting_moves(request, see_other("/stats"), "release")


@router.get("/record/monte.json")
async def download_json(request: Request) -> Response:
    who = _downloader(request)
    contents = await who.read_long(exporting.contents)
    return download(exports.as_json(who, contents), "monte.json", "application/json")


@router.get("/record/history.csv")
async def download_csv(request: Request) -> Response:
    who = _downloader(request)
    separator = separator_in(request)
    contents = await who.read_long(exporting.contents, by_start=True)
    return download(exports.as_csv(who, contents, separator), "monte-history.csv", "text/csv")


@router.post("/record/reset")
async def reset(request: Request) -> Response:
    if "confirm" not in read_form(request):
        return await _ask_first(request, "reset")
    news = await _news_of(request, "reset")
    await caller(request).write(ownership.reset)
    return see_other(f"/stats?done={news}")


@router.post("/record/delete")
async def delete(request: Request) -> Response:
    if "confirm" not in read_form(request):
        return await _ask_first(request, "delete")
    news = await _news_of(request, "delete")
    await deleting.delete(caller(request))
    return order_waiting_moves(request, see_other(f"/stats?done={news}"), "forget")


async def _ask_first(request: Request, action: str) -> Response:
    is_apart = await caller(request).read(has_left_a_record)
    return await page(request, "record/confirm.html", action=action, is_apart=is_apart)


async def _news_of(request: Request, action: str) -> str:
    """What to say after a reset or a deletion. It reaches only a record that this device is in."""
    if await caller(request).read(has_left_a_record):
        return "signed-out"
    return action if await caller(request).read(find_player) else "nothing"


async def _make_key(request: Request, *, replace: bool) -> str:
    await caller(request).admit()
    return await caller(request).write(ownership.private_key, time.time(), replace=replace)


async def _link_page(request: Request, key: str, *, replaced: bool) -> Response:
    link = f"{origin(request)[:300]}{PRIVATE_LINK}#{key}"
    picture = segno.make_qr(link).svg_inline(light="#fff", omitsize=True)
    return await page(request, "record/link.html", link=link, picture=picture, replaced=replaced)


async def _opening_page(
    request: Request,
    refusal: Refusal | None = None,
    typed: str = "",
    *,
    checked: bool = False,
    report: Report | None = None,
) -> Response:
    """Draw the page that opens a link. A browser with a record must preview the merge first."""
    here = await caller(request).read(find_player)
    must_check = here is not None and not checked
    context = {"must_check": must_check, "report": report, "refusal": refusal, "typed": typed}
    return refused(
        await page(request, "record/open.html", deals=report.deals if report else (), **context),
        refusal,
    )


def _downloader(request: Request) -> Caller:
    """Return the caller. With cookies withheld, refuse: an empty file would pass for theirs."""
    caller(request).require_cookies()
    return caller(request)
