import asyncio
import re

import pytest

from tests.markup import having, table, words
from tests.web.tables.sitting import USUAL, do, mine, open_table

pytestmark = pytest.mark.anyio


async def test_a_solo_match_by_plain_forms_is_recorded_and_can_be_played_again(me):
    path = await open_table(me, bots=3)
    page, bankers = await me.get(path), []
    while (phase := table(page)["data-phase"]) != "over":
        assert 'id="clock"' not in page.text
        assert len(re.findall(r'class="face rank-', page.text)) <= 10
        seats = having(page, "data-seat")
        kinds = ("data-purse", "data-bank", "data-staked")
        assert sum(int(seat[kind]) for seat in seats for kind in kinds) == 320
        bankers.append("data-banker" in mine(page))
        action = {"bets": "ready", "gate": "next"}.get(phase, phase)
        form = {"action": action, **USUAL.get(phase, {})}
        page = await me.post(f"{path}/actions", data=form, follow_redirects=True)
        assert page.status_code == 200
    assert (bankers[0], bankers[-1]) == (False, True)
    assert "Final standings" in words(page)
    assert "Matches played 1" in words(await me.get("/stats"))
    assert not (await me.figures()).get("played")
    again = (await do(me, path, "again")).headers["location"]
    assert again == (await do(me, path, "again")).headers["location"] != path
    assert table(await me.get(again))["data-phase"] == "cut"


@pytest.mark.parametrize(
    ("who", "action", "fields", "status", "reason"),
    [
        (0, "bet", {"layout": "top", "stake": "-1"}, 422, "whole number from 1"),
        (0, "bet", {"layout": "top", "stake": "1.5"}, 422, "whole number from 1"),
        (0, "bet", {"layout": "left", "stake": "1"}, 422, "top or bottom"),
        (0, "bet", {"layout": "top", "stake": "21"}, 409, "purse, which holds 20"),
        (0, "bet", {"layout": "top", "stake": "1", "coup": "0"}, 409, "for coup 0"),
        (1, "bet", {"layout": "top", "stake": "1"}, 409, "banker doesn't bet"),
        (0, "offer", {"kind": "red", "stake": "1"}, 409, "no red and black"),
        (0, "cut", {"at": "3"}, 409, "can't cut now"),
        (0, "start", {}, 409, "can't start now"),
        (2, "end", {}, 409, "Only the host"),
        (0, "refill", {}, 409, "empty purse"),
        (0, "sit", {"name": "Again"}, 409, "already have a seat"),
        (0, "gate", {}, 422, "The action must be"),
    ],
)
@pytest.mark.both_databases
async def test_bad_input_is_explained_and_changes_nothing(
    four, who, action, fields, status, reason
):
    path, players = four
    before = table(await players[who].get(path))["data-version"]
    reply = await do(players[who], path, action, **fields)
    assert (reply.status_code, table(reply)["data-version"]) == (status, before)
    assert reason in words(reply)


@pytest.mark.both_databases
async def test_races_have_one_winner(four):
    path, (ana, _, cy, di) = four

    async def race(*requests):
        return sorted(reply.status_code for reply in await asyncio.gather(*requests))

    bets = [do(player, path, "bet", layout="top", stake=11) for player in (cy, di)]
    assert await race(*bets) == [200, 409]
    offers = [do(ana, path, "offer", kind="face", stake=1, against=2) for _ in range(2)]
    assert await race(*offers) == [200, 409]
    assert await race(*(do(player, path, "accept", seat=0) for player in (cy, di))) == [200, 409]


async def test_the_absent_sit_out_and_the_host_s_role_passes_on(four, later):
    path, (ana, bo, cy, _) = four
    await do(cy, path, "ready")
    later(31)
    assert table(await cy.get(path))["data-phase"] == "gate"
    later(16)
    assert table(await cy.get(path))["data-phase"] == "odds"  # a bot cut for Ana
    assert "You are away" in words(await ana.get(path))
    assert (await do(ana, path, "back")).status_code == 200
    assert (await do(ana, path, "end")).status_code == 409
    assert "ended early" in words(await do(bo, path, "end"))
    assert "Matches played 1 Matches won 0" in words(await bo.get("/stats"))


async def test_a_table_that_everyone_has_left_rests(four, later, rows):
    path, players = four
    for _ in range(6):
        later(100)
        await players[0].get(path)
    assert [row["deadline"] for row in await rows("tables")] == [None]


async def test_a_lobby_outlives_its_host(me, friend, later):
    path = await open_table(me, name="Ana")
    await do(friend, path, "sit", name="Bo")
    later(100)
    await me.get(path)
    later(100)
    assert (await do(friend, path, "start")).status_code == 409
    later(100)
    assert len(having(await do(friend, path, "start"), "data-seat")) == 4


async def test_a_late_arrival_takes_a_bot_s_seat_and_can_be_removed(me, friend):
    path = await open_table(me, bots=3)
    await do(me, path, "cut")
    assert "take over from" in words(await do(friend, path, "sit", name="Bo", seat=2))
    assert (await do(friend, path, "ready")).status_code == 409
    await do(me, path, "ready")
    assert "Next coup" in words(await friend.get(path))
    await do(me, path, "remove", member=2)
    assert "removed you" in words(await friend.get(path))
    assert (await do(friend, path, "sit", name="Bob")).status_code == 409


@pytest.mark.both_databases
async def test_names_stay_text_and_a_full_table_says_so(me, new_browser):
    path = await open_table(me, name="Ana")
    for name, reason in [("x" * 21, "at most 20"), (" \u202e", "Give a name"), ("ana", "already")]:
        assert reason in words(await do(new_browser(), path, "sit", name=name))
    for number in range(8):
        await do(new_browser(), path, "sit", name=f'<i x="{number}">\n')
    assert not having(await me.get(path), "x")
    assert "table is full" in words(await do(new_browser(), path, "sit", name="Late"))


async def test_codes_as_people_type_them(me, friend):
    path = await open_table(me, name="Ana")
    code = path[-6:].lower()
    for link in (f"{path[:-6]}{code}/", f"/spanish-monte/join?code= {code[:3]}-{code[3:]}"):
        assert (await friend.get(link, follow_redirects=True)).url.path == path
    assert (await friend.get(f"{path}/qr.svg")).headers["content-type"] == "image/svg+xml"
    missing = await friend.get("/spanish-monte/tables/000000")
    assert missing.status_code == 404
    assert "no table with that code" in words(missing)


async def test_a_punter_who_bet_but_was_slow_is_not_away(four, later):
    path, (ana, *_) = four
    await do(ana, path, "bet", layout="top", stake=1)
    later(31)
    assert "Next coup" in words(await ana.get(path))
    assert (await do(ana, path, "end")).status_code == 200


async def test_taking_a_seat_at_the_last_gate_earns_nothing(me, friend):
    path = await open_table(me, bots=3)
    page = await me.get(path)
    while "Final standings" not in page.text:
        phase = table(page)["data-phase"]
        action = {"bets": "ready", "gate": "next"}.get(phase, phase)
        page = await do(me, path, action, **USUAL.get(phase, {}))
    assert not re.search(
        r"pays you|Your (bet|side bet|bank) ", words(await do(friend, path, "sit", name="Bo"))
    )
    for player in (me, friend):
        page = await do(player, path, "next")
    assert table(page)["data-phase"] == "over"
    assert "Matches played" not in words(await friend.get("/stats"))
