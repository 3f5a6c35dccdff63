import asyncio
import re
from urllib.parse import quote
from urllib.robotparser import RobotFileParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.catalogue import DEFAULT_GAME
from app.engine.deals import parse_deal
from app.engine.errors import Malformed
from app.machinery.limits import Allowance, Limits, TooMany
from app.services.identity import new_token
from app.web.routers import ROUTERS
from app.web.spanish_monte.forms import ACTIONS, action_in, name_in, options_in
from tests.lines import LOSSES
from tests.markup import HX, words

pytestmark = pytest.mark.anyio
DEAL = "/monte-carlo/1"


def assert_limited(reply, reason):
    assert reply.status_code == 429
    assert int(reply.headers["retry-after"]) > 0
    assert reason in words(reply)


async def test_a_classroom_behind_one_address_is_not_limited(new_browser):
    for _ in range(60):
        pupil = new_browser()
        assert (await pupil.move(DEAL, "7H-7C")).status_code == 200
        assert (await pupil.post("/spanish-monte/tables")).status_code == 303


async def test_past_the_limits(app, me, friend):
    await me.move(DEAL, "7H-7C")
    app.state.limits = Limits(0.001)  # one of each
    path = (await friend.post("/spanish-monte/tables")).headers["location"]
    assert_limited(await friend.post("/spanish-monte/tables"), "Too many new tables")
    friend.cookies.clear()
    assert_limited(await friend.move(DEAL, "7H-7C"), "Too many new players")
    assert (await me.post(f"{DEAL}/hint", headers=HX)).status_code == 200
    assert_limited(await me.post("/monte-carlo/2/hint", headers=HX), "questions for the coach")
    with app.state.limits.stream("127.0.0.1"):
        assert_limited(await me.get(f"{path}/events"), "being watched")
    assert (await me.move(DEAL, "5H-5S")).status_code == 200


async def test_a_review_is_charged_for_its_searches_however_it_is_opened(app, me):
    await me.play(*LOSSES[0])
    app.state.limits = Limits(1 / 240)  # one search
    await me.get("/nestor/1/verdict")
    assert_limited(await me.get(f"{DEAL}/review?step=0"), "questions for the coach")
    app.state.limits = Limits(2 / 240)  # the review, and its details
    for query in ("", "?step=1", "?step=2", "", ""):
        assert (await me.get(f"{DEAL}/review{query}")).status_code == 200


@pytest.mark.parametrize("path", ["/nestor/daily", "/nestor/1/verdict", "/nestor/1/picture.png"])
async def test_what_has_been_worked_out_is_free(app, new_browser, path):
    app.state.limits = Limits(0.0001)  # one of each
    replies = await asyncio.gather(*(new_browser().get(path) for _ in range(20)))
    replies.append(await new_browser().get(path))
    assert {reply.status_code for reply in replies} == {303 if "daily" in path else 200}
    assert_limited(await new_browser().get(path.replace("nestor", "thirteens")), "Too many")


async def test_one_pupil_cannot_use_up_the_schools_tables(app, me, friend):
    app.state.limits = Limits(0.02)  # two for a player
    replies = [await me.post("/spanish-monte/tables") for _ in range(40)]
    assert [reply.status_code for reply in replies] == [303] * 2 + [429] * 38
    assert (await friend.post("/spanish-monte/tables")).status_code == 303


async def test_a_made_up_cookie_does_not_escape_the_address_s_limit_on_searches(app, me, friend):
    await me.move(DEAL, "7H-7C")
    app.state.limits = Limits(3 / 1200)  # three for the address, and one for a player
    replies = [
        await friend.get(f"/nestor/{deal}/verdict", headers={"Cookie": f"monte={new_token()}"})
        for deal in range(1, 6)
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429, 429]
    assert (await me.get("/nestor/6/verdict")).status_code == 200


def test_an_allowance_comes_back_evenly(monkeypatch):
    clock = iter([0, 0, 12, 32])
    allowance = Allowance(2, 64, "too many tables")
    with monkeypatch.context() as patch:
        patch.setattr("app.machinery.limits.time.monotonic", lambda: next(clock))
        allowance.spend("me")
        allowance.spend("me")
        with pytest.raises(TooMany, match="in 20 s"):
            allowance.spend("me")
        allowance.spend("me")


def test_a_flood_is_soon_forgotten(monkeypatch):
    allowance, now, refusals = Allowance(10, 60, "too many tables"), 100, []
    monkeypatch.setattr("app.machinery.limits.time.monotonic", lambda: now)
    for _ in range(1000):
        try:
            allowance.spend("school")
        except TooMany as refusal:
            refusals.append(str(refusal))
    assert refusals[-1].endswith("try again in 6 s.")
    now += 6
    allowance.spend("school")


def test_the_wait_is_true_for_one_who_keeps_no_cookie_or_has_a_limit_of_their_own(monkeypatch):
    limits, now = Limits(0.01), 100  # a table for a player, and 15 for a network
    monkeypatch.setattr("app.machinery.limits.time.monotonic", lambda: now)
    tokens = map(str, range(1000))
    for _ in range(15):
        limits.spend_on("tables", "school", next(tokens))
    for first, second in (("ana", "ana"), (next(tokens), next(tokens))):
        with pytest.raises(TooMany) as refused:
            limits.spend_on("tables", "school", first)
        now += refused.value.retry_after
        limits.spend_on("tables", "school", second)


async def test_crawlers_stay_off_deals_but_previews_work(me):
    robots = RobotFileParser()
    robots.parse((await me.get("/robots.txt")).text.splitlines())
    assert not robots.can_fetch("Googlebot", "/nestor/7")
    assert robots.can_fetch("Googlebot", "/nestor/rules")
    assert robots.can_fetch("Twitterbot", "/nestor/7/picture.png")


NEAR_MISSES = [
    *("0", "1", "-1", "3", "1.5", "٣", "²", "9" * 19, "9" * 400, "\0", "%", " ", "ß", "\ud7ff"),
    *(
        "7H-7C",
        "stock",
        "undo",
        "top",
        "face",
        "yes",
        "on",
        "easy",
        "2026-01",
        "0001-01",
        "9999-12",
    ),
    *("1900-01-01", "2026010100", "9999123100", "nestor", "spanish-monte", "a" * 32, "//x", "\r\n"),
]
FIELDS = [
    *("move", "version", "step", "level", "confirm", "game", "deal", "month", "before", "from"),
    *("pick", "back", "code", "link", "theme", "sounds", "bots", "name", "purse", "pack"),
    *("at", "to", "layout", "stake", "against", "kind", "seat", "member", "coup"),
    *("request", "reaction", "panel"),
]
texts = st.sampled_from(NEAR_MISSES) | st.text(max_size=12)
forms = st.dictionaries(st.sampled_from(FIELDS), texts, max_size=8)


@settings(max_examples=150)
@given(text=texts | st.from_regex(r"[\d#,. ]+|[2-9TJQKAcdhs-]+", fullmatch=True), form=forms)
def test_parsers_accept_or_explain(text, form):
    attempts = [lambda: parse_deal(text), lambda: DEFAULT_GAME.read_move(text)]
    attempts += [
        lambda: options_in(form),
        lambda: name_in(form) or not form.get("name", "").strip(),
    ]
    attempts += [lambda verb=verb: action_in(form, verb) for verb in ACTIONS]
    for attempt in attempts:
        try:
            assert attempt()
        except Malformed as refusal:
            assert str(refusal).endswith(".")


@pytest.fixture
async def table_code(app, me):
    app.state.limits = Limits(0)
    await me.play(*LOSSES[0])
    return (await me.post("/spanish-monte/tables")).headers["location"][-6:]


@pytest.mark.slow
@settings(max_examples=15)
@given(form=forms, text=texts, action=st.sampled_from(ACTIONS), spoiled=st.integers(0, 3))
@pytest.mark.both_databases
async def test_no_route_gives_a_500(me, table_code, form, text, action, spoiled):
    real = {
        "game": "monte-carlo",
        "deal": "1",
        "day": "2026-01-01",
        "path": "x",
        "player": "1",
        "number": "1",
        "verb": "moves",
    }
    challenge_code = (await me.post(f"{DEAL}/challenge")).headers["location"].split("/")[2]
    for route in (route for router in ROUTERS for route in router.routes):
        names = re.findall(r"{(\w+)", route.path)
        real["code"] = challenge_code if route.path.startswith("/challenges") else table_code
        values = real | {name: quote(text, safe="") for name in names[spoiled : spoiled + 1]}
        url = route.path_format.format(**values).replace("//", "/") or "/"
        if "POST" in route.methods and not url.startswith("/record/"):
            reply = await me.post(
                url, data=form | {"action": action}, headers=HX if spoiled % 2 else {}
            )
        elif "POST" in route.methods:
            reply = await me.post(url, data={k: v for k, v in form.items() if k != "confirm"})
        else:
            reply = await me.request("HEAD" if url.endswith("events") else "GET", url, params=form)
        assert reply.status_code < 500, url
