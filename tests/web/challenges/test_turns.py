"""People who take turns on one device."""

import re

import pytest

from tests.markup import words
from tests.web.challenges.rivals import DEAL, LINE, join, make, standings

pytestmark = pytest.mark.anyio


async def hand_to(tablet, name=""):
    buttons = re.findall(r'value="(\w+)"><bdi>(.*?)<', (await tablet.get("/turns")).text)
    player = {label: value for value, label in buttons}[name] if name else ""
    assert (await tablet.post("/turns", data={"player": player})).status_code == 303


@pytest.mark.parametrize("site", ["http://monte.test", "https://monte.test"])
async def test_each_has_their_own_record_and_gets_it_back(me, new_browser, site):
    link, tablet = await make(me), new_browser(site)
    await join(tablet, link, name="Ana")
    await tablet.play(DEAL, LINE)
    assert f'href="/turns?back={link}"' in (await tablet.get(link)).text
    handed = await tablet.post(f"/turns?back={link}")
    assert handed.headers["location"] == link
    page = await tablet.get(link)
    assert 'id="join"' in page.text and "/replays/" not in page.text
    await join(tablet, link, name="Bo")
    await tablet.give_up(DEAL, LINE[:1])
    assert await standings(me, link) == ["2 won 1 0 0", "3 lost 2 50 0", "1 playing"]
    for name, wins, losses in (("Ana", 1, 0), ("Bo", 0, 1), ("Ana", 1, 0)):
        await hand_to(tablet, name)
        figures = await tablet.figures()
        assert (figures["wins"], figures["losses"]) == (wins, losses)


async def test_a_late_reply_to_the_last_player_merges_nothing(me, rows):
    await me.play(DEAL, LINE)
    earlier = list(me.cookies.jar)
    await hand_to(me)
    await me.give_up(DEAL, LINE[:1])
    for cookie in earlier:
        me.cookies.jar.set_cookie(cookie)
    assert (await me.figures())["wins"] == 0
    assert len(await rows("players")) == 2


async def test_a_second_press_adds_nobody_and_a_device_has_a_limit(me, monkeypatch):
    monkeypatch.setattr("app.web.record.turn_routes.PLAYERS_A_DEVICE", 2)
    await me.play(DEAL, LINE[:1])
    await hand_to(me)
    token = me.cookies["monte"]
    await hand_to(me)
    assert me.cookies["monte"] == token
    await me.play(DEAL, LINE[:1])
    assert "already has 2 players" in words(await me.post("/turns"))
    assert "not on this device" in words(await me.post("/turns", data={"player": "abc"}))
    assert me.cookies["monte"] == token


async def test_each_keeps_one_label_and_a_reply_sets_few_cookies(me, friend):
    async def labels(back=""):
        return re.findall(r"<bdi>(.*?)<", (await me.get(f"/turns?back={back}")).text)

    link = await make(friend)
    for name in ("Ana", "", "ana", "", "Bo"):
        await join(me, link, name=name)
        handed = await me.post("/turns")
    assert len(handed.headers.get_list("set-cookie")) == 5
    assert await labels(link) == ["Ana (2)", "Player 3", "ana (4)", "Player 5", "Bo"]
    await hand_to(me, "No name · 2")
    assert await labels() == ["Ana · 1", "ana · 3", "No name · 4", "Bo", "No name · 2"]
