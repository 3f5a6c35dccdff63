"""A race, from its lobby to its end."""

import asyncio
import re

import pytest

from tests.markup import HX, having, words
from tests.web.challenges import rivals
from tests.web.challenges.rivals import DEAL, LINE, PATH, join, new_group, news, rematch, standings

pytestmark = pytest.mark.anyio


@pytest.fixture
async def lobby(me, friend, known_deal, pass_time):
    link = await new_group(me, name="Ana", race="on")
    assert await join(friend, link, name="Bo") == link
    await friend.get(link)
    return link


@pytest.fixture
async def race(me, lobby, pass_time):
    assert (await me.post(f"{lobby}/start")).status_code == 303
    pass_time(5)
    return lobby


async def present(player, link):
    return [it["id"] for it in having(await player.get(link), "data-here")]


async def test_nothing_names_the_deal_until_the_countdown_ends(me, friend, monkeypatch, pass_time):
    async def deal(*_):
        return 918273645

    monkeypatch.setattr("app.services.solitaire.dealing.new_deal", deal)
    link = await rivals.make(me)
    await join(friend, link)
    race = await rematch(me, link, race="on")
    assert await news(friend) == "Come and race: Monte Carlo."
    parts = ("", "/today", "/options", "/rematch", "/invite", "/results.csv")
    paths = ("/games", "/stats", "/challenges", "/record/monte.json", *(race + it for it in parts))
    for _ in ("in the lobby", "in the countdown"):
        for path in paths:
            page = await me.get(path)
            assert page.status_code == 200 and "918273645" not in page.text, path
        assert await join(friend, race) == race
        await me.post(f"{race}/start")
    pass_time(5)
    assert (await friend.get(f"{race}/play")).headers["location"] == "/monte-carlo/918273645"


@pytest.mark.both_databases
async def test_the_lobby_shows_who_is_there_and_anyone_stands_in_for_a_starter_who_left(
    me, friend, lobby, pass_time, new_browser
):
    assert await present(me, lobby) == ["waiting-1", "waiting-2"]
    for other in (friend, new_browser()):
        assert "Someone else starts" in words(await other.post(f"{lobby}/start"))
    pass_time(20)
    assert await present(friend, lobby) == ["waiting-2"]
    assert "Start the race" not in words(await friend.get(lobby))
    pass_time(30)
    assert "Start the race" in words(await friend.get(lobby))
    assert (await new_browser().post(f"{lobby}/start")).status_code == 409
    assert (await friend.post(f"{lobby}/start")).status_code == 303
    pass_time(3)
    await me.post(f"{lobby}/start")  # a second press must not begin the countdown again
    pass_time(2)
    assert "The race is on!" in words(await me.get(lobby))


async def test_a_starter_who_leaves_the_group_is_replaced_at_once(me, friend, lobby, pass_time):
    await me.post(f"{lobby}/leave")
    assert (await friend.post(f"{lobby}/start")).status_code == 303


@pytest.mark.both_databases
async def test_the_first_to_clear_wins_by_the_server_s_clock(me, friend, race, pass_time):
    pass_time(60)
    assert "You won the race!" in words(await friend.play(DEAL, [LINE[0], "undo", *LINE]))
    pass_time(30)
    # Fewer aids and moves, and played earlier by its own account, but it arrives later.
    ending = words(await me.move(PATH, LINE, waited=80, watched=0))
    assert "Bo won the race. You are 2nd of 2." in ending and "You won" not in ending
    assert await standings(me, race) == ["2 won 1 0 1", "1 won 2 0 0"]
    assert re.search(
        "Bo Cleared 1:00 after the start .* Cleared 1:30 after", words(await me.get(race))
    )
    assert (await me.figures())["wins"] == 1
    await rematch(me, race, race="on")
    assert "First places so far Bo 1" in words(await me.get(race))


async def test_with_no_clearance_the_fewest_cards_win_once_all_are_done(
    me, friend, race, new_browser
):
    late, too_late = new_browser(), new_browser()
    assert await join(late, race, name="Cy") == PATH
    await late.play(DEAL, LINE[:2])
    await me.give_up(DEAL, LINE[:1])
    await friend.give_up(DEAL, [LINE[0], "undo", *LINE[:2]])
    assert "Bo is in the lead." in words(await me.get(race))
    await late.post(f"{PATH}/resign")
    assert await standings(me, race) == ["2 lost 1 48 1", "3 lost 1 48 0", "1 lost 3 50 0"]
    assert "Bo and Cy share first place." in words(await me.get(race))

    assert await join(too_late, race) == race
    await too_late.play(DEAL, LINE)
    assert "Did not race" in words(await too_late.get(race))
    assert (await too_late.figures())["wins"] == 1
    assert (await standings(me, race))[0] == "2 lost 1 48 1"


async def test_hints_are_off_until_a_racer_has_finished(me, friend, race, new_browser):
    refused = await me.post(f"{PATH}/hint", headers=HX)
    assert refused.status_code == 409 and "no hints in a race" in words(refused)
    assert not having(refused, "data-hint")
    await me.give_up(DEAL, LINE[:1])
    await me.play(DEAL, ["undo"])
    assert (await me.post(f"{PATH}/hint", headers=HX)).status_code == 200

    outsider = new_browser()
    await outsider.post(f"{PATH}/hint")
    await outsider.play(DEAL, LINE)
    await join(outsider, race)
    await friend.play(DEAL, LINE)
    assert (await standings(me, race))[:2] == ["2 won 1 0 0", "3 won 2 0 1"]


@pytest.mark.both_databases
async def test_ending_a_race_places_everyone_and_loses_no_move(me, friend, race):
    await friend.play(DEAL, LINE[:3])
    for player in (me, friend):  # one is still racing, and the other did not start it
        assert (await player.post(f"{race}/end")).status_code == 409
    await me.give_up(DEAL, LINE[:1])
    await me.post(f"{race}/end")
    placed = ["2 lost 1 46 0", "1 lost 2 50 0"]
    assert await standings(me, race) == placed
    assert "Bo won the race." in words(await me.get(race))
    assert (await friend.get(f"{race}/replays/1?step=0")).status_code == 409

    await friend.move(PATH, LINE[3:], version=3, waited=500)  # they had no signal
    assert (await friend.figures())["wins"] == 1
    assert await standings(me, race) == placed
    assert "cleared it later" in words(await me.get(race))


async def test_whoever_has_finished_can_end_a_race_that_has_stalled(me, friend, race, pass_time):
    await me.play(DEAL, LINE[:1])
    await friend.give_up(DEAL, LINE[:2])
    pass_time(100)
    assert (await friend.post(f"{race}/end")).status_code == 409
    pass_time(30)
    assert (await friend.post(f"{race}/end")).status_code == 303
    assert "You won the race!" in words(await friend.get(race))


async def test_a_merge_keeps_the_earlier_of_two_places(me, friend, race, new_browser):
    await join(phone := new_browser(), race)
    for player in (phone, me, friend):
        await player.play(DEAL, LINE)
    await phone.merge_into(friend)
    assert await standings(me, race) == ["2 won 1 0 0", "1 won 2 0 0"]


@pytest.mark.both_databases
async def test_the_stream_has_cards_left_and_no_move(me, friend, race, watch):
    async def next_with(stream, text):
        while text not in (message := await asyncio.wait_for(stream.get(), 30)):
            pass
        return message

    mine, theirs = await watch(me, race), await watch(friend, race)
    await friend.play(DEAL, LINE[:2])
    message = await next_with(mine, "<bdi>Bo</bdi> <b>48</b>")
    assert not any(card in message for card in LINE[0].split("-"))
    await me.post(f"{race}/options", data={"hides_ranking": "on"})
    version = having(await me.get(PATH), "data-script")[0]["data-version"]
    assert "Bo" in await next_with(mine, f'data-version="{version}"')
    assert "Ana" not in await next_with(theirs, f'data-version="{version}"')
    assert not having(await friend.get(PATH), "data-racer")


@pytest.mark.both_databases
async def test_an_open_stream_keeps_its_player_in_the_lobby(me, friend, lobby, watch, pass_time):
    stream = await watch(friend, lobby)
    pass_time(60)
    await asyncio.wait_for(stream.get(), 30)
    async with asyncio.timeout(30):
        while "waiting-2" not in await present(me, lobby):
            await asyncio.sleep(0.05)
    assert await present(me, lobby) == ["waiting-1", "waiting-2"]


@pytest.mark.parametrize("is_member", [False, True])
async def test_a_race_waits_for_a_latecomer_who_has_yet_to_move(
    me, friend, lobby, new_browser, pass_time, is_member
):
    late = new_browser()
    if is_member:
        await join(late, lobby)
    await me.post(f"{lobby}/start")
    pass_time(30)
    await (late.get(f"{lobby}/play") if is_member else join(late, lobby))
    for player in (me, friend):
        await player.give_up(DEAL, LINE[:1])
    assert "You won the race!" in words(await late.play(DEAL, LINE))


@pytest.mark.parametrize("how", ["leave", "remove", "delete"])
async def test_a_race_ends_when_its_last_racer_goes(me, friend, race, how):
    await me.give_up(DEAL, LINE[:1])
    assert "Yours is the only result so far." in words(await me.get(race))
    if how == "remove":
        await me.post(f"{race}/remove", data={"player": "2"})
    else:
        await friend.post(
            f"{race}/leave" if how == "leave" else "/record/delete", data={"confirm": 1}
        )
    assert "This race is over." in words(await me.get(race))


async def test_a_racer_who_is_out_is_told_so_and_can_go_on_to_another_round(me, friend, race):
    await me.play(DEAL, LINE[:1])
    assert "Your race ends here." in words(await friend.give_up(DEAL, LINE[:1]))
    assert "but not in the race" in words(await friend.play(DEAL, ["undo"]))
    assert "Bo 50 out" in words(await me.get(PATH))
    assert "Race again" in words(await friend.get(race))
