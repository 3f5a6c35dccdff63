"""Rescuing a loss, and what must not change when one is rescued."""

import asyncio

import pytest

from app.engine.catalogue import GAMES
from tests.lines import LOSSES, WINS, eager_deals, eager_line
from tests.markup import HX, having, words

pytestmark = pytest.mark.anyio
DEAL, LINE = WINS[0]
PATH = f"/monte-carlo/{DEAL}"
OFFER = "becomes a win"


async def give_up(player):
    await player.play(DEAL, LINE[:2])
    return await player.post(f"{PATH}/resign", headers=HX)


async def share(player):
    return (await player.post(f"{PATH}/replay")).headers["location"]


async def test_a_rescue_under_way_is_resumed_like_an_unfinished_game(me):
    await me.move("/monte-carlo/1", "7H-7C")
    ending = await give_up(me)
    assert OFFER in words(ending)
    assert (await me.get("/")).headers["location"] == "/monte-carlo/1"
    assert OFFER in words(await me.play(DEAL, ["undo"]))
    for way_in in ("/", "/monte-carlo"):
        assert (await me.get(way_in)).headers["location"] == PATH
    assert f'href="{PATH}">Resume your game' in (await me.get("/games")).text
    for page in ("/stats", "/history"):
        assert f"Resume Monte Carlo, deal {DEAL}" in (await me.get(page)).text
    await me.play(*WINS[1])  # now it is practice
    assert (await me.get("/")).headers["location"] == "/monte-carlo/1"


@pytest.mark.parametrize("slug", ["monte-carlo", "simple-pairs"])
async def test_no_rescue_is_offered_on_a_deal_that_cannot_be_won(me, slug):
    deal = 10 if slug == "monte-carlo" else eager_deals(GAMES[slug], "lost", 1)[0][0]
    ending = await me.play(deal, eager_line(GAMES[slug], deal)[0], slug)
    for shown in (ending, await me.get(f"/{slug}/{deal}")):
        assert "No way of playing this deal clears the board" in words(shown)
        assert OFFER not in words(shown)
    assert OFFER not in words(await me.play(deal, ["undo"], slug))


async def test_no_rescue_is_offered_in_classic(me):
    await me.post("/preferences", data={"classic": "on"})
    ending = await me.play(*LOSSES[0])
    assert "No moves left" in words(ending) and OFFER not in words(ending)
    assert "Try again" not in words(await me.get(f"/monte-carlo/{LOSSES[0][0]}/review"))


@pytest.mark.parametrize("classic_at_the_end", ["on", "off"])
async def test_in_classic_play_after_a_loss_is_practice(me, classic_at_the_end):
    await me.post("/preferences", data={"classic": "on"})
    await give_up(me)
    assert "Practice" in words(await me.post(f"{PATH}/restart", headers=HX))
    assert (await me.get("/")).headers["location"] != PATH
    await me.play(DEAL, LINE[:-1])
    await me.post("/preferences", data={"classic": classic_at_the_end})
    assert "This was practice" in words(await me.play(DEAL, LINE[-1:]))
    figures = await me.figures()
    assert (figures["wins"], figures["losses"]) == (0, 1)


async def test_an_ending_waits_for_no_search_and_what_was_late_arrives(app, me, monkeypatch):
    monkeypatch.setattr("app.services.solitaire.coaching._AT_ONCE", 1)
    await me.play(DEAL, LINE[:2])
    with monkeypatch.context() as others:
        # Other players' searches hold every turn, for as long as this lasts.
        turns = asyncio.Semaphore(0)
        others.setattr(app.state.searches._queues["verdicts"], "turns", turns)
        others.setattr(
            "app.services.solitaire.dealing._level", lambda *_, **__: asyncio.sleep(0, "")
        )
        for ending in (await me.post(f"{PATH}/resign", headers=HX), await me.get(PATH)):
            assert having(ending, "data-pending") and OFFER not in words(ending)
        assert having(ending, "http-equiv")  # a page without scripts asks again too
    turns.release()
    async with asyncio.timeout(60):
        while having(ending := await me.get(PATH), "data-pending"):
            await asyncio.sleep(0.05)
    assert OFFER in words(ending) and not having(ending, "http-equiv")


async def test_a_shared_loss_stays_a_loss_after_a_rescue(me, friend):
    await give_up(me)
    loss = await share(me)
    before = words(await friend.get(f"{loss}?step=99"))
    await me.play(DEAL, ["undo", *LINE[2:]])
    win = await share(me)
    assert "A loss" in before
    assert words(await friend.get(f"{loss}?step=99")) == before
    assert "A win" in words(await friend.get(f"{win}?step=0"))
    (game,) = (await me.get("/record/monte.json")).json()["games"]
    assert [f"/replays/{code}" for code in game["replay_codes"]] == [loss, win]


async def test_a_replay_knows_its_owner_by_the_cookie_alone(me, friend):
    await me.play(DEAL, LINE)
    link = await share(me)
    assert "?" not in link and link == await share(me)
    assert "Your replay link" in words(await me.get(link))
    for address in (link, f"{link}?mine=1"):
        assert "Try it before you watch" in words(await friend.get(address))


@pytest.mark.parametrize("watches", [False, True])
@pytest.mark.both_databases
async def test_watching_a_winning_replay_makes_a_loss_final_and_says_so_first(me, friend, watches):
    await friend.play(DEAL, LINE)
    link = await share(friend)
    await give_up(me)
    assert "makes your loss final" in words(await me.get(link))
    if watches:
        assert "your own loss stays" in words(await me.get(f"{link}?step=0"))
    await me.play(DEAL, ["undo", *LINE[2:]])
    assert (await me.figures())["wins"] == (not watches)


async def test_a_link_copied_in_mid_replay_still_warns(me, friend):
    await friend.play(DEAL, LINE)
    link = await share(friend)
    await give_up(me)
    browser = {"accept": "text/html"}
    assert "makes your loss final" in words(await me.get(f"{link}?step=5", headers=browser))
    assert OFFER in words(await me.get(PATH))
    await me.get(f"{link}?step=0", headers=browser | {"referer": f"http://monte.test{link}"})
    assert OFFER not in words(await me.get(PATH))
