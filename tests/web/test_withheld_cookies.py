"""A record survives requests that come without their cookies."""

import asyncio
import re

import pytest

from tests.lines import LOSSES, WINS
from tests.markup import HX, board, having, words

pytestmark = pytest.mark.anyio
DEAL = "/monte-carlo/1"
SAFARI = {"user-agent": "Mozilla/5.0 (iPhone) Safari/604.1", "accept": "text/html"}
CONFIRM = {"confirm": "yes"}
REQUESTS = {
    "a page": ("GET", "/stats", {}),
    "a redirect": ("GET", "/", {}),
    "a refresh": ("GET", DEAL, {"headers": {"referer": f"http://monte.test{DEAL}"}}),
    "a move": ("POST", f"{DEAL}/moves", {"data": {"move": "7H-7C"}, "headers": HX}),
    "a missing file": ("GET", "/static/none.png", {}),
}


def keep_cookies(browser, other):
    """The browser stores whatever the other was sent, over any cookie of the same name."""
    for cookie in other.cookies.jar:
        browser.cookies.jar.set_cookie(cookie)


@pytest.mark.parametrize("headers", [{}, SAFARI], ids=["a program", "Safari"])
@pytest.mark.parametrize("what", REQUESTS)
async def test_no_reply_can_lose_the_record(me, friend, what, headers):
    me.headers.update(headers)
    friend.headers.update(headers)
    await me.play(*WINS[0])
    token, (method, path, options) = me.cookies["monte"], REQUESTS[what]
    await friend.request(method, path, **options)
    keep_cookies(me, friend)
    assert (await me.figures())["wins"] == 1
    assert [cookie.value for cookie in me.cookies.jar] == [token, token]


async def test_a_record_is_safe_from_its_very_first_reply(me, friend):
    await me.move(DEAL, "7H-7C")
    await friend.get("/stats")
    keep_cookies(me, friend)
    assert board(await me.move(DEAL, "5H-5S", version=1))["data-version"] == "2"


@pytest.mark.parametrize(
    ("path", "headers"), [("/stats", SAFARI), ("/apple-touch-icon-precomposed.png", {})]
)
async def test_a_browser_with_only_the_last_release_s_cookie_keeps_it(me, friend, path, headers):
    await me.play(*WINS[0])
    (spare,) = set(me.cookies) - {"monte"}
    me.cookies.delete(spare)
    await friend.get(path, headers=headers)
    keep_cookies(me, friend)
    assert (await me.figures())["wins"] == 1
    assert set(me.cookies) == {"monte", spare}


@pytest.mark.both_databases
async def test_what_was_played_meanwhile_is_merged_in(me, new_browser, rows):
    await me.post("/preferences", data={"theme": "dark"})
    await me.play(*WINS[0])
    for deal, line in (LOSSES[0], WINS[1]):
        await (meanwhile := new_browser()).play(deal, line)
        keep_cookies(me, meanwhile)
    pages = await asyncio.gather(*(me.get("/history") for _ in range(3)))
    assert all(words(page).count("Review") == 3 for page in pages)
    figures = await me.figures()
    assert (figures["wins"], figures["losses"], figures["current-streak"]) == (2, 1, 1)
    assert having(pages[0], "data-theme")[0]["data-theme"] == "dark"
    assert (len(await rows("players")), len(me.cookies)) == (1, 2)


async def test_a_request_that_reads_no_record_leaves_every_cookie_alone(me, friend):
    await me.play(*WINS[0])
    await friend.play(*WINS[1])
    keep_cookies(me, friend)
    assert "set-cookie" not in (await me.get("/go?deal=5")).headers
    assert (await me.figures())["wins"] == 2


async def test_a_cookie_that_was_set_by_hand_is_that_player_alone(me, friend):
    await me.play(*WINS[0])
    await friend.play(*LOSSES[0])
    next(it for it in me.cookies.jar if it.name == "monte").value = friend.cookies["monte"]
    for browser in (me, friend):
        figures = await browser.figures()
        assert (figures["wins"], figures["losses"]) == (0, 1)


async def test_deleting_is_final(me, friend, new_browser, rows):
    await me.play(*WINS[0])
    await friend.play(*WINS[1])
    keep_cookies(me, friend)
    every_cookie = "; ".join(f"{it.name}={it.value}" for it in me.cookies.jar)
    await me.post("/record/delete", data=CONFIRM)
    assert await rows("players") == []
    again = await new_browser().get("/history", headers={"cookie": every_cookie})
    assert "No games yet" in words(again)


@pytest.mark.parametrize("plays_meanwhile", [False, True])
@pytest.mark.both_databases
async def test_being_signed_out_is_final_and_still_told(me, friend, new_browser, plays_meanwhile):
    await me.play(*WINS[0])
    await friend.merge_into(me)
    await me.post("/record/new-link")
    await (withheld := new_browser()).get("/stats")
    if plays_meanwhile:
        await withheld.play(*LOSSES[0])
    keep_cookies(friend, withheld)
    assert "was signed out" in words(await friend.get("/stats"))
    assert (await friend.figures())["wins"] == 0


@pytest.mark.parametrize("action", ["delete", "reset", "stay-apart"])
async def test_a_form_that_came_without_cookies_claims_nothing(me, action):
    ours = {"referer": "http://monte.test/record"}
    reply = await me.post(f"/record/{action}", data=CONFIRM, headers=ours)
    assert (reply.status_code, "needs cookies" in words(reply)) == (409, True)


@pytest.mark.parametrize("name", ["monte.json", "history.csv"])
async def test_a_download_that_came_without_cookies_is_not_an_empty_record(me, name):
    reply = await me.get(f"/record/{name}", headers={"referer": "http://monte.test/record"})
    assert (reply.status_code, words(reply).count("needs cookies")) == (409, 1)


async def test_a_script_s_retries_do_not_fill_the_browser_with_cookies(me):
    script = SAFARI | HX | {"accept": "*/*", "referer": f"http://monte.test{DEAL}"}
    reply = await me.post(f"{DEAL}/moves", data={"move": "7H-7C"}, headers=script)
    assert (reply.headers["monte-device"], len(me.cookies)) == ("new", 0)


async def test_a_seated_player_s_stream_is_not_turned_into_a_watcher_s(me, friend):
    path = (await me.post("/spanish-monte/tables")).headers["location"]
    assert (await friend.head(f"{path}/events?seated=yes")).status_code == 409
    assert (await me.head(f"{path}/events?seated=yes")).status_code == 200


async def test_on_https_a_spare_that_another_site_could_have_set_is_ignored(new_browser, friend):
    me = new_browser("https://monte.test")
    await friend.play(*WINS[0])
    await me.play(*LOSSES[0])
    (name,) = filter(re.compile("monte-").match, friend.cookies)
    me.cookies.set(name, friend.cookies[name], domain="monte.test")
    assert ((await me.figures())["wins"], (await friend.figures())["losses"]) == (0, 0)
