import re

import httpx
import pytest

from tests.markup import HX, cards, words

pytestmark = pytest.mark.anyio
DEAL = "/monte-carlo/1"
MOVE = {"move": "7H-7C"}


async def test_the_cookie_is_guarded_renewed_and_stored_as_a_hash(me, new_browser, rows):
    cookies = (await me.get(DEAL)).headers.get_list("set-cookie")
    rest = r"=[\w-]{43}; Max-Age=34560000; Path=/; HttpOnly; SameSite=Lax"
    for name, cookie in zip(("monte", "monte-[0-9a-f]{8}"), cookies, strict=True):
        assert re.fullmatch(name + rest, cookie)
    await me.move(DEAL, "7H-7C")
    assert (await me.get("/stats")).headers.get_list("set-cookie") == cookies
    (stored,) = await rows("tokens")
    assert me.cookies["monte"] not in str(stored)
    main, spare = (await new_browser("https://monte.test").get(DEAL)).headers.get_list("set-cookie")
    assert main.endswith("; Secure") and spare.endswith("; Secure") and spare.startswith("__Host-")


async def test_a_crash_page_has_the_same_guards_as_any_other(app, me, monkeypatch):
    usual = (await me.get(DEAL)).headers
    monkeypatch.setattr("app.services.solitaire.playing.open_deal", lambda *_: 1 / 0)
    transport = httpx.ASGITransport(app, raise_app_exceptions=False)
    async with httpx.AsyncClient(transport=transport, base_url="http://monte.test") as client:
        crash = await client.get(DEAL)
    assert (crash.status_code, "The fault is ours" in words(crash)) == (500, True)
    for name in (
        "content-security-policy",
        "x-content-type-options",
        "referrer-policy",
        "cache-control",
    ):
        assert crash.headers[name] == usual[name]


async def test_a_guessable_cookie_is_replaced(me):
    page = await me.get(DEAL, headers={"Cookie": "monte=1"})
    assert len(page.cookies["monte"]) == 43


async def test_blocked_cookies_are_reported(me, rows):
    from_our_page = {"Referer": f"http://monte.test{DEAL}"}
    reply = await me.post(f"{DEAL}/moves", data=MOVE, headers=HX | from_our_page)
    assert "blocking cookies" in words(reply)
    assert await rows("players") == []
    me.cookies.clear()
    assert "blocking cookies" in words(await me.get(DEAL, headers=from_our_page))
    me.cookies.clear()
    assert "blocking" not in words(await me.get(DEAL, headers={"Referer": "http://chat.test/"}))


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://other.test"},
        {"Origin": "http://monte.test:81"},
        {"Origin": "null"},
    ],
)
async def test_cross_site_posts_are_refused(me, headers):
    reply = await me.post(f"{DEAL}/moves", data=MOVE, headers=headers)
    assert (reply.status_code, reply.headers.get("set-cookie")) == (403, None)
    assert len(cards(await me.get(DEAL))) == 25


async def test_our_own_posts_pass(me):
    reply = await me.post(f"{DEAL}/moves", data=MOVE, headers={"Origin": "http://monte.test"})
    assert reply.status_code == 303


async def test_large_bodies_are_refused_with_or_without_a_length(me):
    async def chunks():
        for _ in range(100):
            yield b"x" * 1000

    for content in (b"x" * 5000, chunks()):
        reply = await me.post(f"{DEAL}/moves", content=content)
        assert reply.status_code == 413
        assert "4,096 bytes" in words(reply)


@pytest.mark.parametrize("path", [DEAL, "/stats", "/nowhere", "/static/none"])
async def test_pages_are_html_under_a_strict_policy(me, path):
    page = await me.get(path)
    assert page.headers["content-type"].startswith("text/html")
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert not re.search(r'(src|href)="(https?:)?//|style="|<style', page.text)
    assert (await me.head(path)).status_code == page.status_code


async def test_other_methods_get_a_page(me):
    reply = await me.put(DEAL)
    assert reply.status_code == 405
    assert "doesn't take that kind of request" in words(reply)
