"""A table warns before something costs a player, and offers nothing that it would refuse."""

import re
import time

import pytest

from tests.markup import having, table, words
from tests.web.tables.sitting import do, mine, open_table

pytestmark = pytest.mark.anyio


def control(page, name):
    return next((it for it in having(page, "id") if it["id"] == name), None)


async def next_coup(path, players, odds=1):
    """Ends this coup, and plays the next as far as its bets."""
    for action in ("ready", "next"):
        for player in players:
            await do(player, path, action)
    await do(players[0], path, "cut", at=3)
    await do(players[1], path, "odds", to=odds)


async def test_the_refill_that_costs_a_turn_as_the_banker_says_so(four, stack):
    path, players = four
    ana, _, cy, _ = players
    stack("KH")
    await next_coup(path, players)
    warned = []
    for gate in ("QH", "JH", "AH"):
        for loser in (ana, cy):
            await do(loser, path, "refill")
            await do(loser, path, "bet", layout="bottom", stake=20)
        stack(gate)
        await next_coup(path, players)
        warned.append(["miss your turn" in words(await it.get(path)) for it in (ana, cy)])
    # In a short match only Ana is still to bank.
    assert warned == [[False, False], [False, False], [True, False]]
    assert "primary" not in control(await ana.get(path), "refill")["class"]
    assert mine(await do(ana, path, "refill"))["data-bank"] == "0"


async def test_only_stakes_that_the_bank_can_cover_are_on_offer(four):
    path, (ana, _, cy, di) = four
    await do(ana, path, "bet", layout="top", stake=17)
    page = await cy.get(path)
    assert [it["data-stake"] for it in having(page, "data-stake")] == ["1", "2", "3"]
    assert "up to 3 on top, or up to 20 on bottom" in words(page)
    assert (await do(cy, path, "bet", layout="top", stake=3)).status_code == 200
    page = await di.get(path)
    assert "disabled" in control(page, "bet-top") and "disabled" not in control(page, "bet-bottom")
    assert (await do(di, path, "bet", layout="bottom", stake=20)).status_code == 200


async def test_with_no_cover_left_no_stake_is_on_offer(four, stack):
    path, players = four
    stack("KH", bottom="4H 5S")
    await next_coup(path, players, odds=3)
    await do(players[0], path, "bet", layout="top", stake=20)
    page = await players[2].get(path)
    assert "can't pay for any more bets" in words(page)
    assert not (control(page, "bet-top") or control(page, "stake")) and control(page, "ready")


async def test_a_side_bet_must_be_one_that_some_purse_could_take(four):
    path, (ana, _, cy, di) = four
    await do(cy, path, "bet", layout="bottom", stake=5)
    await do(di, path, "bet", layout="bottom", stake=8)
    assert control(await ana.get(path), "against")["max"] == "15"
    for against in (900, 16):
        refused = await do(ana, path, "offer", kind="face", stake=2, against=against)
        assert (refused.status_code, mine(refused)["data-purse"]) == (409, "20")
        assert "The most that you can win is 15" in words(refused)
    assert (await do(ana, path, "offer", kind="face", stake=2, against=15)).status_code == 200
    assert control(await cy.get(path), "take-0") and not control(await di.get(path), "take-0")


@pytest.mark.parametrize("how", ["leaves", "is removed"])
async def test_whoever_goes_with_a_bet_down_is_told_its_result(four, how):
    path, players = four
    ana, _, cy, di = players
    await do(cy, path, "bet", layout="top", stake=4)
    gone = (
        await do(cy, path, "leave") if how == "leaves" else await do(ana, path, "remove", member=3)
    )
    assert "Top pays you" not in words(gone)
    await do(di, path, "leave")
    await next_coup(path, players[:2])
    assert "Coup 1: Top pays you 12." in words(await cy.get(path))
    assert "Coup 1:" not in words(await di.get(path))
    await do(ana, path, "end")
    assert "Coup 1: Top pays you 12." in words(await cy.get(path))


async def test_the_banker_s_tip_comes_with_the_first_coup_as_the_banker(me):
    path, tipped = await open_table(me), set()
    while (shown := table(page := await me.get(path)))["data-phase"] != "over":
        if "data-lesson" in shown:
            tipped.add(("data-banker" in mine(page), "The heap is your bank" in words(page)))
            last_tipped = int(shown["data-coup"])
        if "data-banker" not in mine(page):
            last_as_punter = int(shown["data-coup"])
        await do(me, path, {"bets": "ready", "gate": "next"}.get(*[shown["data-phase"]] * 2), to=1)
    assert (tipped, last_tipped) == ({(False, False), (True, True)}, last_as_punter + 1)
    assert not (await me.get("/record/monte.json")).json()["preferences"]["lesson"]


@pytest.mark.parametrize("language", ["en", "es"])
async def test_each_panel_has_the_name_of_its_button(me, language):
    page = (await me.get(await open_table(me), headers={"accept-language": language})).text
    for panel in ("odds", "log", "menu"):
        button = re.search(rf'popovertarget="{panel}">.*?<span>(.*?)</span>', page)[1]
        assert f'<h2 id="{panel}-title">{button}</h2>' in page


async def test_timeouts_go_on_after_the_clock_is_set_back(four, later):
    path, (ana, *_) = four
    later(-3600)
    page = await ana.get(path)
    assert (table(page)["data-phase"], control(page, "clock")["data-seconds"]) == ("bets", "30")
    later(31)
    assert table(await ana.get(path))["data-phase"] == "gate"


@pytest.fixture
def on_a_mac(monkeypatch):
    monkeypatch.setattr("app.machinery.uptime.sys", type("sys", (), {"platform": "darwin"}))


async def test_a_mac_s_sleep_times_nobody_out(on_a_mac, four, monkeypatch):
    path, (ana, *_) = four
    real = time.time
    monkeypatch.setattr("time.time", lambda: real() + 600)  # its monotonic clock stood still
    page = await ana.get(path)
    assert table(page)["data-phase"] == "bets" and " away " not in words(page)
