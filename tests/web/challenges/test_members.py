"""Names, leaving, limits, and what a record's merging or deleting does to a challenge."""

import asyncio

import pytest

from app.machinery.limits import Limits
from tests.markup import having, words
from tests.web.challenges.rivals import DEAL, LINE, PATH, join, make, rematch, standings

pytestmark = pytest.mark.anyio


async def test_a_name_is_remembered_and_can_be_changed_or_dropped(me, friend):
    await make(me, "/nestor/1", name="Ana")
    assert 'name="name" value="Ana"' in (await me.get(PATH)).text
    link = await make(me)
    await join(friend, link, name="ANA")
    assert "Ana (1) (you) Not started ANA (2) Not started" in words(await me.get(link))
    second = await rematch(me, link)
    await friend.post(f"{link}/rename", data={"name": "Bo"})
    await me.post(f"{second}/rename", data={"name": " "})
    assert "Player 1 (you)" in words(await me.get(link))
    assert "Bo Not started" in words(await me.get(second))


async def test_nobody_can_take_another_s_name_from_them(me, friend, new_browser):
    link = await make(me, name="Ana")
    await join(friend, link, name="Bo")
    await join(new_browser(), link, name="Bo (2)")
    await me.post(f"{link}/rename", data={"name": "bo"})
    listed = words(await me.get(link)).replace(" Not started", ",")
    assert "bo (1) (you), Bo (2) (2), Bo (2) (3)," in listed


async def test_joining_again_brings_back_every_round_and_a_latecomer_enters_the_latest(
    me, friend, new_browser
):
    first = await make(me)
    await join(friend, first, name="Bo")
    await friend.play(DEAL, LINE)
    await me.give_up(DEAL, LINE[:1])
    second = await rematch(me, first)
    third = await rematch(me, second)
    await friend.post(f"{third}/leave")
    await join(friend, third)
    assert 'id="news"' not in (await friend.get("/games")).text
    assert await standings(me, first) == ["3 won 1 0 0", "1 lost 2 50 0"]
    assert "Bo 1" in words(await me.get(third))
    await join(new_browser(), first)
    assert await standings(me, second) == ["1 playing"]
    assert await standings(me, third) == ["1 playing", "3 playing", "4 playing"]


@pytest.mark.both_databases
async def test_a_refused_name_is_kept_in_its_form(me, friend, rows):
    link, long = await make(me), "x" * 21
    for player, action in (
        (friend, f"{PATH}/challenge"),
        (friend, f"{link}/join"),
        (me, f"{link}/rename"),
    ):
        reply = await player.post(action, data={"name": long})
        assert reply.status_code == 422
        assert "at most 20 characters" in words(reply)
        assert f'value="{long}"' in reply.text
    assert (await friend.post(f"{link}/join", data={"name": "you"})).status_code == 422
    assert len(await rows("players")) == 1
    await join(friend, link, name="Fox")


@pytest.mark.both_databases
async def test_names_stay_text(me, friend):
    name = '=1+1"><b>{x}&'
    await me.play(DEAL, LINE)
    link = await make(me, name=name)
    await join(friend, link, name=name)
    pages = [await friend.get(PATH), await friend.play(DEAL, LINE), await me.get("/games")]
    pages += [await friend.get(f"{link}{rest}") for rest in ("", "/replays/1", "/replays/1?step=1")]
    for page in (*pages, await me.get(f"{link}/options")):
        assert '"><b>{x}' not in page.text
        assert name in words(page)
    assert (await me.get("/record/monte.json")).json()["challenges"][0]["name"] == name


async def test_leaving_takes_every_round_and_coming_back_is_no_second_chance(me, friend):
    link = await make(me)
    await join(friend, link, name="Bo")
    await friend.give_up(DEAL, LINE[:1])
    second = await rematch(me, link)
    for _ in range(2):
        assert (await friend.post(f"{link}/leave")).status_code == 303
    assert await standings(me, link) == await standings(me, second) == ["1 playing"]
    await friend.play(DEAL, ["undo", *LINE[1:]])
    await join(friend, link)
    assert await standings(me, link) == ["3 lost 1 50 0", "1 playing"]


@pytest.mark.both_databases
async def test_only_the_maker_removes_and_it_lasts(me, friend, rows):
    link = await make(me)
    await join(friend, link, name="Rude")
    assert (await friend.post(f"{link}/remove", data={"player": 1})).status_code == 409
    assert (await me.post(f"{link}/remove", data={"player": 1})).status_code == 409
    second = await rematch(friend, link)
    await me.post(f"{link}/leave")
    assert (await me.post(f"{second}/remove", data={"player": 2})).status_code == 303
    await friend.post(f"{link}/leave")
    for action in ("join", "rename"):
        assert (await friend.post(f"{link}/{action}", data={"name": "Ruder"})).status_code == 409
    await rematch(friend, link)
    assert await standings(me, link) == await standings(me, second) == []
    assert "has removed you" in words(await friend.get(link))
    assert [row["name"] for row in await rows("challengers")] == [""]


async def test_limits_are_stated(app, me, friend, new_browser, monkeypatch, rows):
    monkeypatch.setattr("app.services.challenges.joining.PLAYERS_A_CHALLENGE", 2)
    monkeypatch.setattr("app.services.challenges.rounds.ROUNDS_A_CHALLENGE", 2)
    link = await make(me)
    await join(friend, link)
    await join(friend, link)
    full = await new_browser().post(f"{link}/join", data={"name": "Cy"})
    assert (full.status_code, len(await rows("players"))) == (409, 2)
    assert "full: it takes 2 players" in words(full)
    monkeypatch.setattr("app.web.challenges.scoreboard.PLAYERS_A_CHALLENGE", 2)
    assert "Play this deal without joining" in words(await new_browser().get(link))
    assert "can play 2 rounds" in words(await me.post(f"{await rematch(me, link)}/rematch"))
    app.state.limits = Limits(1 / 1200)
    await make(me, "/nestor/1")
    assert (await me.post("/nestor/2/challenge")).status_code == 429


@pytest.mark.both_databases
async def test_simultaneous_requests_make_one_of_each(me, new_browser, rows):
    players = [new_browser() for _ in range(4)]
    for player in (me, *players):
        await player.get("/privacy")
    (link,) = set(await asyncio.gather(*(make(me) for _ in range(3))))
    await asyncio.gather(*(join(player, link) for player in players * 2))
    await asyncio.gather(*(player.give_up(DEAL, LINE[:1]) for player in players))
    (second,) = set(await asyncio.gather(*(rematch(player, link) for player in players * 2)))
    assert await standings(me, link) == [*(f"{n} lost 1 50 0" for n in (2, 3, 4, 5)), "1 playing"]
    assert len(await standings(me, second)) == 5
    assert len(await rows("challenges")) == 2


async def test_a_merge_leaves_one_entry_with_the_earliest_ending(me, friend, new_browser):
    link = await make(friend, name="Phone")
    await friend.give_up(DEAL, LINE[:1])
    await join(me, link)
    await me.play(DEAL, LINE)
    await join(other := new_browser(), link)
    elsewhere = await make(friend, "/nestor/1")
    await friend.merge_into(me)
    assert "2 challenges" in words(await friend.get("/stats"))
    assert await standings(other, link) == ["2 lost 1 50 0", "3 playing"]
    assert "Phone (you)" in words(await me.get(link))
    assert "cleared it later" in words(await me.get(link))
    assert "move 1 of 1." in words(await me.get(f"{link}/replays/2?step=0"))
    assert having(await me.get(elsewhere), "data-you")
    assert (await me.post(f"{link}/remove", data={"player": 3})).status_code == 303


async def test_a_merge_brings_an_ending_to_an_entry_without_one(me, friend):
    link = await make(me)
    await friend.play(DEAL, LINE)
    await friend.merge_into(me)
    assert await standings(me, link) == ["1 won 1 0 0"]


async def test_a_merge_does_not_announce_an_old_result_again(me, friend, new_browser):
    link = await make(me)
    await join(phone := new_browser(), link)
    await join(friend, link)
    await phone.play(DEAL, LINE)
    await me.get(link)
    await phone.merge_into(friend)
    assert 'id="news"' not in (await me.get("/games")).text
    assert await standings(me, link) == ["3 won 1 0 0", "1 playing"]


@pytest.mark.parametrize("way", [1, -1])
async def test_a_maker_who_removed_their_other_record_can_join_after_a_merge(me, friend, way):
    link = await make(me)
    await join(friend, link)
    await me.post(f"{link}/remove", data={"player": 2})
    await me.post(f"{link}/leave")
    one, other = (me, friend)[::way]
    await one.merge_into(other)
    assert await join(me, link) == PATH


async def test_a_challenge_without_a_maker_goes_with_its_last_member(me, friend, rows):
    link = await make(me)
    await join(friend, link)
    await me.post("/record/delete", data={"confirm": "yes"})
    assert (await friend.post(f"{link}/leave", follow_redirects=True)).status_code == 200
    assert await rows("challenges") == []


async def test_resetting_downloading_and_deleting(me, friend, rows):
    await me.play(DEAL, LINE)
    link, unshared = await make(me, name="Ana"), await make(me, "/nestor/1")
    await join(friend, link, name="Bo")
    await me.post("/record/reset", data={"confirm": "yes"})
    assert await standings(friend, link) == ["1 won 1 0 0", "2 playing"]

    download = await me.get("/record/monte.json")
    _, own = download.json()["challenges"]
    assert (
        own.items() >= {"code": link.split("/")[2], "name": "Ana", "rank": 1, "maker": True}.items()
    )
    assert own["result"].items() >= {"outcome": "won", "moves": len(LINE)}.items()
    assert "Bo" not in download.text

    await me.post("/record/delete", data={"confirm": "yes"})
    assert await standings(friend, link) == ["2 playing"]
    assert [row["name"] for row in await rows("challengers")] == ["Bo"]
    assert (await friend.get(unshared)).status_code == 404
    assert await rematch(friend, link) != link
    await friend.post("/record/delete", data={"confirm": "yes"})
    assert await rows("challenges") == []
