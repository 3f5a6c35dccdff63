"""A class: its short code, a maker who doesn't play, wrong sums, and the results as a file."""

import csv
import io

import pytest

from app.engine.catalogue import GAMES
from app.machinery.limits import Allowance
from app.services.identity import new_token
from app.solver import coach
from tests.lines import wrong_pairs
from tests.markup import HX, board, having, words
from tests.web.challenges.rivals import (
    DEAL,
    LINE,
    PATH,
    join,
    make,
    new_group,
    news,
    progress,
    rematch,
    standings,
)

pytestmark = pytest.mark.anyio


async def short_code(player, link):
    page = await player.post(f"{link}/invite", follow_redirects=True)
    return having(page, "data-join-code")[0]["data-join-code"]


async def follow(player, typed):
    reply = await player.get("/join", params={"code": typed})
    return reply.headers.get("location", reply.status_code)


@pytest.mark.both_databases
async def test_a_code_works_as_typed_until_it_is_closed_or_expires(me, friend, pass_time):
    link = await make(me)
    assert (await friend.post(f"{link}/invite")).status_code == 409
    code = await short_code(me, link)
    assert len(code) == 6 and await short_code(me, link) == code
    assert (await friend.get(f"{link}/invite")).status_code == 409
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    for typed in (code, f" {code[:3]}-{code[3:]}. ".lower(), " ".join(code), wide, f"x.org{link}"):
        assert await follow(friend, typed) == link
    second = await rematch(me, link, level="any")
    pass_time(4 * 3600 - 1)
    assert await follow(friend, code) == second
    pass_time(2)
    assert await follow(friend, code) == 404
    assert not having(await me.get(f"{link}/invite"), "data-join-code")

    code = await short_code(me, link)
    await me.post(f"{link}/close-code")
    assert await follow(friend, code) == 404
    assert await join(friend, link) == PATH


async def test_a_table_s_code_works_there_too(me, friend):
    table = (await me.post("/spanish-monte/tables")).headers["location"]
    assert await follow(friend, table[-6:].lower()) == table


async def test_a_guesser_is_stopped_and_the_school_is_not(me, friend, new_browser, monkeypatch):
    link = await make(me)
    code = await short_code(me, link)
    monkeypatch.setattr("app.machinery.limits.time", type("Still", (), {"monotonic": lambda: 0}))
    assert [await follow(friend, "AAAAAA") for _ in range(12)] == [404] * 11 + [429]
    refused = await friend.get("/join", params={"code": code})
    assert refused.status_code == 429 and code in refused.text
    assert {await follow(me, code) for _ in range(30)} == {link}

    script, answers = new_browser(), []
    while 429 not in answers:
        script.cookies.clear()
        answers.append(await follow(script, "AAAAAA"))
    assert len(answers) == 300
    await (pupil := new_browser()).get("/join")
    assert [await follow(pupil, typed) for typed in ("AAAAAA", code)] == [404, link]


async def test_fresh_cookies_buy_no_guesses_and_shut_out_no_class(me, friend, new_browser, app):
    link = await make(me)
    code = await short_code(me, link)
    elsewhere = (await me.post("/spanish-monte/tables")).headers["location"][-6:]
    app.state.limits._codes_of_network = Allowance(5, 10**6, "too many wrong codes")
    answers = []
    for _ in range(6):
        friend.cookies.set("monte", new_token())
        answers.append(await follow(friend, "AAAAAA"))
    assert answers == [404] * 5 + [429]
    await (pupil := new_browser()).get("/join")
    assert [await follow(pupil, typed) for typed in (elsewhere, code)] == [429, link]


async def test_a_teacher_who_tried_their_class_as_a_pupil_still_watches(
    me, friend, new_browser, known_deal
):
    link = await new_group(me, maker_watches="on")
    await join(phone := new_browser(), link)
    await join(friend, link)
    await friend.play(DEAL, LINE)
    await phone.merge_into(me)
    assert await standings(me, link) == ["2 won 1 0 0"]
    assert (await me.get(f"{link}/replays/2?step=1")).status_code == 200
    await me.post("/record/delete", data={"confirm": "yes"})
    assert "maker" not in words(await friend.get(link))


@pytest.mark.both_databases
async def test_a_maker_who_does_not_play_sees_progress_and_replays(
    me, friend, new_browser, known_deal
):
    link = await new_group(me, maker_watches="on")
    assert "can watch every move of your finished games" in words(await friend.get(link))
    for pupil in (friend, playing := new_browser(), new_browser()):
        await join(pupil, link)
    await friend.play(DEAL, LINE)
    await playing.play(DEAL, LINE[:2])
    assert await standings(me, link) == ["1 won 1 0 0", "2 playing", "3 playing"]
    assert await progress(me, link) == {2: 48}
    assert "Not started" in words(await me.get(link)) and link in (await me.get("/games")).text
    assert (await me.get(f"{link}/replays/1?step=1")).status_code == 200
    assert (await me.get(f"{link}/replays/2?step=1")).status_code == 409
    assert (await me.post(f"{link}/join")).status_code == 409

    await me.post(f"{link}/options", data={"maker_watches": "off"})
    assert "You have watched" in words(await me.post(f"{link}/join"))
    assert await join(me, await rematch(me, link)) == PATH


async def test_a_maker_who_plays_or_has_only_left_sees_no_moves_first(me, friend):
    link = await make(me)
    await join(friend, link)
    await friend.play(DEAL, LINE)
    assert (await me.get(f"{link}/replays/2?step=1")).status_code == 409
    await me.post(f"{link}/leave")
    assert (await me.get(f"{link}/replays/2?step=1")).status_code == 409


async def test_rounds_can_be_kept_to_the_maker_while_there_is_one(me, friend):
    link = await new_group(me, maker_deals="on")
    await join(friend, link)
    assert "only its maker starts" in words(await friend.post(f"{link}/rematch"))
    assert (await friend.post(f"{link}/invite")).status_code == 409
    second = await rematch(me, link)
    assert await rematch(friend, link) == second
    await me.post("/record/delete", data={"confirm": "yes"})
    assert await rematch(friend, second) != second


async def test_a_hidden_ranking_is_hidden_everywhere(me, friend, new_browser, known_deal):
    link = await new_group(me, maker_watches="on", hides_ranking="on")
    await join(friend, link, name="Bo")
    await join(best := new_browser(), link, name="Zelda")
    await friend.give_up(DEAL, LINE[:1])
    await best.play(DEAL, LINE)
    daily = (await best.get("/monte-carlo/daily")).headers["location"]
    number = int(daily.split("/")[2])
    await best.play(number, coach.solve_deal(GAMES["monte-carlo"], number).moves[:1])
    assert "Zelda" in words(await me.get(f"{link}/today"))
    await rematch(me, link)
    assert await standings(me, link) == ["2 won 1 0 0", "1 lost 2 50 0"]
    assert await standings(friend, link) == ["1 lost  50 0"]
    assert await standings(new_browser(), link) == []
    replay = f"{link}/replays/2?step=0"
    for path in (link, f"{link}/today", PATH, "/challenges", "/stats", "/games", replay):
        text = (await friend.get(path)).text
        assert not any(told in text for told in ("Zelda", "2nd", "Cleared,", "new result")), path
    assert "Cleared" not in (await new_browser().get(link)).text
    assert "finished" not in await news(friend)
    record = (await friend.get("/record/monte.json")).json()
    assert {entered["rank"] for entered in record["challenges"]} == {None}


@pytest.mark.both_databases
async def test_wrong_sums_are_for_the_maker_and_change_no_rank(me, friend, new_browser):
    link, wrong = await make(me, "/thirteens/1"), wrong_pairs(1)
    (common, pair), (rare, other_pair) = list(wrong.items())[3:5]
    line = list(coach.solve_deal(GAMES["thirteens"], 1).moves)
    await join(friend, link, name="Bo")
    await join(careful := new_browser(), link, name="Cy")
    for _ in ("once", "and a retry"):
        refused = await friend.move("/thirteens/1", pair, version=0)
        assert refused.status_code == 409 and board(refused)["data-version"] == "0"
    await friend.post("/thirteens/1/tries", data={"tries": f"0:{pair} 2:{pair} 2:{other_pair}"})
    await careful.post("/thirteens/1/tries", data={"tries": f"0:{pair} 0:7H-6S 0:KH-2S"})
    for player in (friend, careful):
        await player.play(1, line, "thirteens")
    await friend.post("/thirteens/1/tries", data={"tries": f"{len(line) + 5}:{other_pair}"})

    assert (await standings(me, link))[:2] == ["2 won 1 0 0", "3 won 1 0 0"]
    assert (await friend.figures())["clean-wins"] == 1
    seen = words(await me.get(link))
    assert f"{common} 2 players, 3 tries {rare} 1 player, 1 try Standings" in seen
    assert f"Tried: {common} (×2) , {rare} " in seen
    assert common not in words(await careful.get(link))
    assert "see any wrong sums" in words(await careful.get(link))


async def test_a_wrong_sum_in_pyramid_counts_and_a_covered_card_does_not(me):
    link = await make(me, "/pyramid/1")
    cards = {
        it["data-pile"]: it["data-card"] for it in having(await me.get("/pyramid/1"), "data-card")
    }
    rules = GAMES["pyramid"]
    free = [cards[str(pile)] for pile in range(21, 28)]
    pair = next((a, b) for a in free for b in free if a != b and rules.removes.wrong_sum(a, b))
    await me.move("/pyramid/1", f"{cards['0']}-{pair[0]}")
    assert "Tried:" not in words(await me.get(link))
    await me.move("/pyramid/1", "-".join(pair))
    assert "Tried: {} + {}".format(*rules.removes.wrong_sum(*pair)) in words(await me.get(link))


@pytest.mark.parametrize("tries", ["7H-5S", "x:7H-5S", "0:7H", "0:stock", "0:ZZ-5S", "-1:7H-5S"])
async def test_a_malformed_try_is_refused(me, tries):
    assert (
        await me.post("/thirteens/1/tries", data={"tries": tries}, headers=HX)
    ).status_code == 422


@pytest.mark.both_databases
async def test_the_maker_downloads_every_round_with_names_as_text(me, friend, new_browser):
    link = await make(me, name="Zoë")
    await join(friend, link, name='=1+1;"x"')
    await friend.play(DEAL, LINE)
    await me.play(DEAL, LINE[:1])
    await rematch(me, link, game="nestor", level="any")
    for outsider in (friend, new_browser()):
        assert (await outsider.get(f"{link}/results.csv")).status_code == 409
    reply = await me.get(f"{link}/results.csv?separator=semicolon")
    rows = csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")), delimiter=";")
    columns = ("Round", "Game", "Name", "Result", "Rank", "Cards left")
    assert [[row[column] for column in columns] for row in rows] == [
        ["1", "Monte Carlo", '\'=1+1;"x"', "won", "1", "0"],
        ["1", "Monte Carlo", "Zoë", "playing", "", "50"],
        ["2", "Nestor", "Zoë", "not begun", "", ""],
        ["2", "Nestor", '\'=1+1;"x"', "not begun", "", ""],
    ]
