"""Who won a challenge, and who is told."""

import re

import pytest

from app.engine.catalogue import GAMES
from app.solver import coach
from tests.lines import LOSSES, MONTE_CARLO, NO_FIRST_MOVE, WINS
from tests.markup import HX, having, words
from tests.web.challenges.rivals import DEAL, LINE, PATH, join, make, news, rematch, standings

pytestmark = pytest.mark.anyio
CLEAN = f"Cleared, no hints, {len(LINE)} moves"


async def test_the_link_says_what_to_beat_and_stores_nothing(me, friend, rows):
    await me.play(DEAL, LINE)
    link = await make(me, name="  Ana ")
    tables = ("players", "tokens", "games", "challenge_groups", "challengers", "entries")
    before = [await rows(name) for name in tables]
    page = await friend.get(link)
    assert [await rows(name) for name in tables] == before
    assert f"To beat, from Ana : {CLEAN}" in words(page)
    preview = {tag["property"]: tag["content"] for tag in having(page, "property")}
    assert preview["og:title"] == "Ana challenges you at Monte Carlo"
    assert CLEAN in preview["og:description"]
    assert LINE[0] not in page.text
    assert "/replays/" not in page.text

    assert await join(friend, link, name="Bo") == PATH
    assert f"To beat, from Ana : {CLEAN}" in words(await friend.get(PATH))
    ending = words(await friend.give_up(DEAL, LINE[:1]))
    assert "You are 2nd of 2." in ending
    assert CLEAN in ending
    assert "50 cards left, no hints, 1 move" in ending


@pytest.mark.both_databases
async def test_ranks_go_by_cards_then_aids_then_moves_and_can_be_shared(me, new_browser):
    link = await make(me)
    stock = LINE.index("stock")
    lines = [
        [*LINE[:stock], "stock"],
        LINE[:stock],
        [LINE[0], "undo", *LINE],
        LINE,
        LINE,
        LINE[:1],
    ]
    for line in lines:
        await join(player := new_browser(), link)
        await player.give_up(DEAL, line)
    left = 52 - 2 * stock
    assert await standings(me, link) == [
        *("5 won 1 0 0", "6 won 1 0 0", "4 won 3 0 1"),
        *(f"3 lost 4 {left} 0", f"2 lost 5 {left} 0", "7 lost 6 50 0", "1 playing"),
    ]
    assert [it["data-entry"] for it in having(await me.get(link), "data-you")] == ["1"]
    assert "You are joint 1st of 7." in words(await me.play(DEAL, LINE))


@pytest.mark.parametrize("joins", ["before", "between", "after"])
async def test_the_first_ending_stands_and_a_rescue_is_noted(me, friend, joins, slow_clock):
    link = await make(me)
    if joins == "before":
        await join(friend, link)
    await friend.give_up(DEAL, [LINE[0], "undo", LINE[0]])
    if joins == "between":
        await join(friend, link)
    await friend.play(DEAL, ["undo", *LINE[1:]])
    await join(friend, link)
    assert (await friend.figures())["wins"] == 1
    assert await standings(me, link) == ["2 lost 1 50 1", "1 playing"]
    assert "0:00 50 cards left, 1 undo, 1 move · cleared it later" in words(await me.get(link))
    assert "move 1 of 1." in words(await friend.get(f"{link}/replays/2?step=0"))


async def test_practice_changes_no_entry(me):
    await me.give_up(DEAL, LINE[:1])
    link = await make(me)
    await me.play(*LOSSES[0])
    await me.play(DEAL, ["undo", *LINE[1:]])
    assert await standings(me, link) == ["1 lost 1 50 0"]
    assert "cleared it later" not in words(await me.get(link))


async def test_moves_are_shown_only_after_an_ending_and_a_warning(me, friend, new_browser):
    await me.play(DEAL, LINE)
    link = await make(me, name="Ana")
    replay = f"{link}/replays/1?step=3"
    await join(friend, link)
    await friend.play(DEAL, LINE[:1])
    for player in (friend, new_browser()):
        refused = await player.get(replay)
        assert refused.status_code == 409
        assert "finish its deal first" in words(refused)
    assert (await me.get(f"{link}/replays/2?step=0")).status_code == 409

    await friend.post(f"{PATH}/resign")
    headers = {"accept": "text/html", "referer": f"http://monte.test{link}"}
    assert "makes your loss final" in words(await friend.get(replay, headers=headers))
    assert (await friend.get("/record/monte.json")).json()["games"][0]["shown_a_win"] is False
    headers["referer"] = f"http://monte.test{replay}"
    assert f"move 4 of {len(LINE)}." in words(await friend.get(replay, headers=headers))
    await friend.play(DEAL, ["undo", *LINE[1:]])
    assert (await friend.figures())["wins"] == 0


async def test_a_new_result_shows_on_any_page_until_it_is_seen(me, friend, new_browser):
    link = await make(me)
    await join(friend, link, name="Bo")
    await join(other := new_browser(), link)
    assert not await news(me)
    await friend.play(DEAL, LINE)
    table = (await me.post("/spanish-monte/tables")).headers["location"]
    for path in ("/games", "/thirteens/1", "/stats", "/no/such/page", table):
        assert "Monte Carlo: Bo is in the lead." in await news(me, path), path
    assert not await news(friend)
    assert not await news(other)
    assert "1 new result" in words(await me.get("/challenges"))

    assert "Bo new" in words(await me.get(link))
    assert not await news(me)
    await other.give_up(DEAL, LINE[:1])
    assert "Player 3" in await news(me)
    (version,) = re.findall(r'name="version" value="(\d+)"', (await me.get("/games")).text)
    dismissed = await me.post(f"{link}/seen", data={"back": "/games", "version": version})
    assert dismissed.headers["location"] == "/games"
    assert not await news(me)
    assert "Player 3" in await news(friend)


async def test_giving_up_for_a_new_deal_warns_and_then_says_where_you_stand(me, friend):
    await me.play(DEAL, LINE)
    link = await make(me)
    await join(friend, link)
    await friend.get(link)
    await friend.play(DEAL, LINE[:1])
    assert "It will be your result in the challenge" in words(await friend.get(PATH))
    await friend.post(f"{PATH}/new", data={"confirm": "yes"})
    assert "Monte Carlo: Player 1 won this round. You are 2nd of 2." in await news(friend)
    await rematch(friend, link)
    assert "Player 2" in await news(me)
    await me.get(link)
    assert "rematch is waiting" in await news(me)


async def test_sharing_from_a_challenge_sends_it_and_a_separate_one_does_not_hide_it(me, friend):
    await me.play(DEAL, LINE)
    link = await make(me, name="Ana")
    await join(friend, link)
    assert "Invite a friend to this challenge" in words(await friend.get(PATH))
    assert await make(friend) != link
    assert await make(me, name="Teacher", separate="yes") != link
    assert "To beat, from Ana" in words(await friend.get(PATH))
    assert [it["data-link"] for it in having(await friend.play(DEAL, LINE), "data-link")] == [link]


async def test_a_lone_loss_is_no_first_place_and_a_clean_nestor_can_only_be_matched(me, friend):
    line = coach.solve_deal(GAMES["nestor"], 1).moves
    await me.give_up(1, line[:1], "nestor")
    link = await make(me, "/nestor/1")
    await rematch(me, link)
    assert "first place" not in words(await me.get(link))
    await friend.play(1, line, "nestor")
    link = await make(friend, "/nestor/1")
    assert "To match, from Player 1" in words(await me.get(link))


async def test_an_open_page_is_sent_again_only_after_a_change(me, friend):
    link = await make(me)
    (page,) = having(await me.get(link), "data-since")
    asking = f"{link}?since={page['data-since']}"
    assert (await me.get(asking)).status_code == 204
    await join(friend, link)
    assert len(having(await me.get(asking), "data-entry")) == 2


async def test_a_rematch_keeps_the_group_and_counts_first_places(me, friend, new_browser):
    await me.play(DEAL, LINE)
    link = await make(me, name="Ana")
    await join(friend, link, name="Bo")
    assert (await new_browser().post(f"{link}/rematch")).status_code == 409
    second = await rematch(me, link)
    assert "rematch is waiting" in await news(friend)
    assert await rematch(friend, link) == await rematch(new_browser(), link) == second != link
    assert await standings(me, second) == ["1 playing", "2 playing"]
    assert "rematch is waiting" in await news(friend)
    assert f'"{link}">Round before' in (await me.get(second)).text
    assert f'"{second}">This group is on round 2' in (await new_browser().get(link)).text

    deal = int((await join(friend, second)).split("/")[2])
    line = coach.solve_deal(MONTE_CARLO, deal).moves
    await me.play(deal, line)
    await friend.play(deal, line)
    assert "First places so far Ana 2 Bo 1" in words(await friend.get(second))

    await join(late := new_browser(), link, name="Cy")
    assert await rematch(late, link) == second
    assert (await standings(late, second))[-1] == "3 playing"


async def test_only_a_deal_that_takes_skill_and_has_a_move_can_be_a_challenge(me, rows):
    assert (await me.post("/simple-pairs/1/challenge")).status_code == 404
    assert '/challenge"' not in (await me.get("/simple-pairs/1")).text
    assert "no first move" in words(await me.post(f"/monte-carlo/{NO_FIRST_MOVE}/challenge"))
    assert await rows("players") == []
    links = [await make(me, f"/{game}/1") for game in ("thirteens", "nestor", "nestor")]
    assert links[0] != links[1] == links[2]
    assert all(len(link.split("/")[2]) == 20 for link in links)


async def test_a_link_opens_as_chats_leave_it(me):
    link = await make(me)
    for typed in (link.upper(), f"{link}.", f"{link})", f"{link}/", f"{link}&utm=1"):
        page = await me.get(typed, follow_redirects=True)
        assert len(having(page, "data-entry")) == 1, typed
    for reply in (await me.get(link[:-1]), await me.post(f"{link[:-1]}/join", headers=HX)):
        assert reply.status_code == 404
        assert "no such challenge" in words(reply)


@pytest.mark.both_databases
async def test_the_record_lists_challenges_a_page_at_a_time(me, monkeypatch):
    await me.play(DEAL, LINE)
    links = [await make(me, f"/monte-carlo/{deal}") for deal, _ in WINS]
    assert links[-1] in (await me.get("/stats")).text
    monkeypatch.setattr("app.web.challenges.group_routes.PAGE", 3)
    assert "from=3" in (await me.get("/challenges")).text
    older = await me.get("/challenges?from=3")
    assert [link for link in links if link in older.text] == links[:1]
    assert "1 player · your place: 1st" in words(older)
