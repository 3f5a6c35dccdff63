"""Leaving, coming back, changing browser, playing again, and outages."""

import asyncio
import re

import pytest

from app.store.schema import members
from tests.markup import having, table, words
from tests.web.tables.sitting import do, mine, open_table, play_out, seats

pytestmark = pytest.mark.anyio

OPEN = "/private-link-do-not-share"


def refresh(page):
    found = re.search(r'http-equiv="refresh" content="([^"]*)"', page.text)
    return found and found[1]


async def merge(device, into):
    link = having(await into.post("/record/link"), "readonly")[0]["value"]
    assert (await device.post(OPEN, data={"link": link})).status_code == 303


@pytest.mark.parametrize("how", ["leave", "remove"])
@pytest.mark.parametrize(
    "stake", [{"action": "bet", "layout": "top"}, {"action": "offer", "kind": "face"}]
)
async def test_the_bet_stands_and_the_player_goes(four, how, stake):
    path, (ana, _, cy, _) = four
    await do(cy, path, **stake, stake=4)
    reply = await do(cy if how == "leave" else ana, path, how, member=3)
    assert (reply.status_code, seats(reply, "staked")[2]) == (200, 4)
    page = await cy.get(path)
    assert not having(page, "data-you")
    assert ("Take your seat back" in words(page)) == (how == "leave")


@pytest.mark.slow
async def test_each_gets_their_own_seat_back(four):
    path, (ana, bo, cy, di) = four
    await do(di, path, "bet", layout="top", stake=5)
    for player in (cy, di):
        await do(player, path, "leave")
    await do(ana, path, "ready")
    page = await do(di, path, "sit")
    assert "A bot finished this coup for you. Top pays you 15." in words(page)
    back = mine(page)
    assert back["data-seat"] == "3"
    assert mine(await do(cy, path, "sit", name="Cy"))["data-seat"] == "2"
    await play_out(path, ana, bo, cy, di)
    (match,) = (await di.get("/record/monte.json")).json()["spanish_monte"]
    assert match["gain"] == int(back["data-score"]) - 80 > 0
    assert "device" not in match


async def test_a_newcomer_takes_a_left_seat_last_and_not_its_name(me, friend, new_browser):
    path = await open_table(me, name="Ana")
    await do(friend, path, "sit", name="Bo")
    await do(me, path, "start")
    await do(friend, path, "leave")
    assert "already called Bo" in words(await do(new_browser(), path, "sit", name="bo"))
    taken = [mine(await do(new_browser(), path, "sit", name=name))["data-seat"] for name in "XYZ"]
    assert taken == ["2", "3", "1"]
    page = await friend.get(path)
    assert "no seat is being kept for you. This table is full." in words(page)
    assert "Take a seat" not in words(page)


@pytest.mark.slow
async def test_gains_add_up_to_nothing_after_a_takeover(four, friend):
    path, (ana, bo, cy, di) = four
    await do(di, path, "bet", layout="top", stake=5)
    await do(di, path, "leave")
    await do(friend, path, "sit", name="Ed")
    await play_out(path, ana, bo, cy, friend)
    told = words(await ana.get(path))
    assert "Ed took over when a bot had 95; own result 0 +15 95" in told
    assert "Bo −15 65" in told


async def test_a_seat_moves_to_another_browser_only_when_allowed(four, new_browser):
    path, (ana, bo, cy, _) = four
    real, stranger = new_browser(), new_browser()
    await do(cy, path, "bet", layout="top", stake=2)
    assert "as request 1" in words(await do(stranger, path, "claim", member=3))
    for _ in range(2):
        assert "as request 2" in words(await do(real, path, "claim", member=3))
    for player in (stranger, bo):
        assert (await do(player, path, "allow", request=1)).status_code == 409
    assert "asks for Cy's seat" in words(await ana.get(path))
    assert "asks for" not in words(await bo.get(path))
    await do(ana, path, "allow", request=2)
    assert mine(await real.get(path))["data-staked"] == "2"
    assert (await do(real, path, "ready")).status_code == 200
    assert "moved to another browser" in words(await cy.get(path))
    assert "was refused" in words(await stranger.get(path))
    assert (await do(ana, path, "allow", request=1)).status_code == 409
    assert path in (await real.get("/spanish-monte")).text


async def test_a_player_can_allow_it_themselves_and_a_pest_is_stopped(four, friend, new_browser):
    path, (_, bo, *_) = four
    for request in (1, 2, 3, 4):
        await do(friend, path, "claim", member=2)
        await do(bo, path, "refuse", request=request)
    assert "asked too many times" in words(await do(friend, path, "claim", member=2))
    gone, real = new_browser(), new_browser()
    for browser in (gone, real):
        await do(browser, path, "claim", member=2)
    await gone.post("/record/delete", data={"confirm": "yes"})
    assert "has lapsed" in words(await do(bo, path, "allow", request=5))
    await do(bo, path, "allow", request=6)
    assert "data-banker" in mine(await real.get(path))


async def test_a_stranger_who_becomes_host_cannot_take_an_earlier_seat(
    me, friend, new_browser, later
):
    path, accomplice = await open_table(me), new_browser()
    await do(friend, path, "sit", name="Stranger")
    later(16)
    assert "End the match" in words(await friend.get(path))
    assert "Allow it in the browser that" in words(await do(accomplice, path, "claim", member=1))
    assert (await do(friend, path, "allow", request=1)).status_code == 409
    assert having(await me.get(path), "data-you")


async def test_the_first_host_s_seat_is_moved_by_the_next(four, friend, later):
    path, (_, bo, *_) = four
    await do(friend, path, "claim", member=1)
    assert "asks for" not in words(await bo.get(path))
    later(31)
    await do(bo, path, "allow", request=1)
    page = await friend.get(path)
    assert (mine(page)["data-seat"], "Your time ran out" in words(page)) == ("0", True)


async def test_leaving_one_of_two_merged_seats_keeps_it_and_spares_the_other(four):
    path, (_, _, cy, di) = four
    await merge(di, cy)
    left = await do(di, path, "leave")
    assert (having(left, "data-you"), "Play your other seat, as Cy" in words(left)) == ([], True)
    assert mine(await do(di, path, "sit"))["data-seat"] == "3"
    assert mine(await cy.get(path))["data-seat"] == "2"


@pytest.mark.parametrize("stored_by", ["this release", "one that kept no device"])
@pytest.mark.both_databases
async def test_a_merge_at_a_live_table_leaves_each_device_its_seat(app, four, stored_by):
    path, (ana, _, cy, di) = four
    if stored_by != "this release":
        await app.state.database.write(lambda tx: tx.run(members.update(), device=None))
    await merge(di, cy)
    for device, seat in ((cy, "2"), (di, "3")):
        assert mine(await do(device, path, "bet", layout="top", stake=1))["data-seat"] == seat
    assert "Play your other seat, as Cy" in words(await di.get(path))
    assert mine(await do(di, path, "switch", member=3))["data-seat"] == "2"
    assert mine(await cy.get(path))["data-seat"] == "3"
    assert (await do(ana, path, "switch", member=3)).status_code == 409


@pytest.mark.slow
@pytest.mark.both_databases
async def test_a_rematch_tells_everyone_and_holds_their_seats(four, friend):
    path, (ana, bo, cy, di) = four
    version = int(table(await do(ana, path, "end"))["data-version"])
    asked = await asyncio.gather(*(do(player, path, "again") for player in (bo, cy)))
    (following,) = {reply.headers["location"] for reply in asked}
    page = await ana.get(path)
    assert int(table(page)["data-version"]) > version
    assert "has opened the next table, and held a seat for you" in words(page)
    assert f'href="{following}"' in (await friend.get(path)).text
    assert 200 in [(await do(player, following, "start")).status_code for player in (bo, cy)]
    assert "table is full" in words(await do(friend, following, "sit", name="Ed"))
    await do(ana, path, "again")
    assert mine(await ana.get(following))["data-score"] == "80"
    await play_out(following, ana, bo, cy)
    assert "Matches played 2" in words(await ana.get("/stats"))
    absent = words(await di.get("/stats?game=spanish-monte"))
    assert ("Matches played 1" in absent, "seat held, not taken" in absent) == (True, True)


async def test_a_held_seat_is_taken_by_sitting_and_cannot_win_otherwise(four):
    path, (ana, _, cy, _) = four
    await do(ana, path, "end")
    following = (await do(ana, path, "again")).headers["location"]
    assert mine(await do(cy, following, "sit", name="Cyrus"))["data-seat"] == "2"
    for action in ("start", "cut", "bet"):
        await do(ana, following, action, at=3, layout="bottom", stake=5)
    await play_out(following, ana, cy)
    page = await ana.get(following)
    assert (seats(page, "score"), seats(page, "rank")) == ([75, 85, 80, 80], [2, 3, 1, 3])
    assert "Cyrus won the match." in words(page)


async def test_a_lobby_that_is_ended_claims_no_takeover(me):
    assert "took over" not in words(await do(me, await open_table(me, name="Ana"), "end"))


async def test_a_held_seat_can_be_freed_without_a_ban(four):
    path, (ana, bo, *_) = four
    await do(ana, path, "end")
    following = (await do(ana, path, "again")).headers["location"]
    assert len(having(await do(ana, following, "remove", member=2), "data-seat")) == 3
    await do(bo, path, "again")
    assert having(await bo.get(following), "data-you")


@pytest.mark.parametrize("outage", ["database", "freeze"])
@pytest.mark.both_databases
async def test_an_outage_restarts_the_clock(app, four, later, monkeypatch, outage):
    path, (ana, *_) = four
    later(10)
    with monkeypatch.context() as patch:
        if outage == "database":
            patch.setattr("app.store.lanes.WAIT_SECONDS", -1)
            assert (await ana.get(path)).status_code == 503
        else:
            patch.setattr("app.machinery.uptime._STALL_SECONDS", -1)
            await ana.get(path)
    later(300)
    page = await ana.get(path)
    assert (table(page)["data-phase"], having(page, "data-seconds")[0]["data-seconds"]) == (
        "bets",
        "30",
    )
    assert " away " not in words(page)
    later(31)
    assert table(await ana.get(path))["data-phase"] == "gate"


async def test_without_a_script_the_page_keeps_refreshing(four, me):
    path, (ana, bo, *_) = four
    late = await bo.post(f"{path}/actions", data={"action": "next", "coup": "0"})
    assert (late.status_code, refresh(late)) == (409, f"8; url={path}")
    assert re.fullmatch(rf"(29|30|31); url={path}", refresh(await ana.get(path)))
    assert refresh(await me.get(path)) == f"3; url={path}"
    for panel, opened in (("menu", ["menu"]), ("ask-end", []), ("<b>", [])):
        page = await bo.get(path, params={"panel": panel})
        assert [dialog["id"] for dialog in having(page, "open")] == opened
        assert bool(refresh(page)) != bool(opened)
    await do(ana, path, "end")
    assert refresh(await bo.get(path))
