import asyncio
import re

import pytest

from app.engine.deals import shuffled
from tests.lines import LOSSES, NO_FIRST_MOVE, WINS
from tests.markup import HX, board, cards, having, words

pytestmark = pytest.mark.anyio
DEAL = "/monte-carlo/1"


async def test_the_front_page_shows_cards_and_stores_nothing(me, rows):
    page = await me.get("/")
    assert re.fullmatch(r"/monte-carlo/\d{6,9}", having(page, "data-path")[0]["data-path"])
    assert len(cards(page)) == 25
    assert await rows("players") == await rows("games") == []


async def test_the_page_holds_no_card_of_the_stock(me):
    page = await me.get(DEAL)
    assert cards(page) == list(shuffled(1)[:25])
    assert not [card for card in shuffled(1)[25:] if re.search(rf"\b{card}\b", page.text)]


async def test_a_move_returns_only_the_board(me):
    reply = await me.move(DEAL, "7c 7h")
    assert reply.text.startswith('<div id="board"')
    assert (board(reply)["data-version"], len(cards(reply))) == ("1", 23)


async def test_a_plain_form_is_sent_back_to_the_page(me):
    reply = await me.post(f"{DEAL}/moves", data={"move": "7H-7C"})
    assert (reply.status_code, reply.headers["location"]) == (303, DEAL)
    assert "7H" not in cards(await me.get(DEAL))


@pytest.mark.parametrize("headers", [HX, {}])
@pytest.mark.parametrize(
    ("form", "status", "reason"),
    [
        ({"move": "JD-JC"}, 409, "Those Jacks don't touch"),
        ({"move": "7H-7C", "version": "3"}, 409, "moved on"),
        ({"move": "<b>"}, 422, "not a move"),
        ({}, 422, "not a move"),
        ({"move": "7H-7C", "version": "-1"}, 422, "whole number"),
    ],
)
async def test_a_refusal_carries_the_board_and_reason(me, rows, headers, form, status, reason):
    await me.get(DEAL)
    reply = await me.post(f"{DEAL}/moves", data=form, headers=headers)
    assert (reply.status_code, len(cards(reply))) == (status, 25)
    assert reason in words(reply)
    assert await rows("players") == []


@pytest.mark.both_databases
async def test_a_repeated_request_is_played_once(me):
    await me.get(DEAL)
    for version, move in enumerate(["7H-7C", "5H-5S", "undo", "stock"]):
        replies = await asyncio.gather(*(me.move(DEAL, move, version=version) for _ in range(3)))
        assert {(r.status_code, board(r)["data-version"]) for r in replies} == {
            (200, str(version + 1))
        }


@pytest.mark.both_databases
async def test_a_repeated_last_move_counts_once(me):
    deal, line = WINS[0]
    await me.play(deal, line[:-1])
    last = [me.move(f"/monte-carlo/{deal}", line[-1], version=len(line) - 1) for _ in range(4)]
    assert {board(reply)["data-status"] for reply in await asyncio.gather(*last)} == {"won"}
    assert (await me.figures())["played"] == 1


async def test_results_are_announced_and_counted(me):
    assert "You won!" in words(await me.play(*WINS[0]))
    await me.play(*WINS[1])
    ending = words(await me.play(*LOSSES[0]))
    assert "No moves left" in ending and f"More {len(LOSSES[0][1])} moves in 0:0" in ending
    assert "2 won 3 played" in ending
    assert await me.figures("monte-carlo") == {
        "played": 3,
        "wins": 2,
        "losses": 1,
        "win-percentage": 67,
        "current-streak": 0,
        "best-streak": 2,
        "clean-wins": 2,
        "fewest-moves": min(len(WINS[0][1]), len(WINS[1][1])),
    }
    assert not any((await me.figures("thirteens")).values())


async def test_a_rescue_mends_the_streak_and_later_play_is_practice(me):
    await me.play(*WINS[0])
    deal, line = WINS[1]
    await me.play(deal, line[:2])
    await me.post(f"/monte-carlo/{deal}/resign")
    assert (await me.figures())["losses"] == 1
    await me.play(deal, ["undo", *line[2:]])
    rescued = await me.figures()
    assert (rescued["losses"], rescued["current-streak"], rescued["clean-wins"]) == (0, 2, 1)
    assert "Practice" in words(await me.post(f"/monte-carlo/{deal}/restart", headers=HX))
    assert "was practice" in words(await me.play(deal, line))
    assert await me.figures() == rescued


async def test_new_deal_on_a_started_game_asks_and_then_counts_a_loss(me):
    assert (await me.post(f"{DEAL}/new")).status_code == 303
    await me.move(DEAL, "7H-7C")
    assert "counts as a loss" in words(await me.post(f"{DEAL}/new"))
    assert (await me.figures())["played"] == 0
    page = await me.post(f"{DEAL}/new", data={"confirm": "yes"}, follow_redirects=True)
    assert page.url.path != DEAL
    assert (await me.figures())["losses"] == 1


async def test_an_unplayed_deal_counts_for_nothing(me, rows):
    await me.post(f"{DEAL}/resign")
    dead = f"/monte-carlo/{NO_FIRST_MOVE}"
    assert board(await me.get(dead))["data-status"] == "lost"
    await me.post(f"{dead}/resign")
    assert await rows("games") == []


async def test_the_latest_unfinished_game_is_resumed(me):
    await me.move(DEAL, "7H-7C")
    await me.move("/thirteens/1", "KD")
    await me.get("/monte-carlo/2")
    assert (await me.get("/")).headers["location"] == "/thirteens/1"
    assert (await me.get("/monte-carlo")).headers["location"] == DEAL


async def test_a_link_shows_nothing_of_the_sender(me, friend):
    await me.move(DEAL, "7H-7C")
    assert len(cards(await friend.get(DEAL))) == 25
    await friend.move(DEAL, "5H-5S")
    assert "5H" in cards(await me.get(DEAL))


async def test_what_redo_would_deal_stays_out_of_the_page(me):
    await me.play(1, ["7H-7C", "stock", "9H-9S", "undo", "undo"])
    page = await me.get(DEAL)
    assert re.fullmatch(r"7C-7H stock #\d+-#\d+ undo undo", board(page)["data-trail"])
    assert not [card for card in shuffled(1)[25:] if re.search(rf"\b{card}\b", page.text)]


async def test_a_late_move_cannot_turn_the_clock_back(me, rows):
    await me.move(DEAL, "7H-7C", waited=90)
    await me.move(DEAL, "5H-5S", waited=999_999)
    (game,) = await rows("games")
    assert (game["seconds"], game["played_at"]) == (0, game["started_at"])


async def test_a_late_hint_is_timed_like_a_late_move(me, rows):
    await me.move(DEAL, "7H-7C", waited=300)
    await me.post(f"{DEAL}/hint", data={"waited": 200})
    await me.move(DEAL, "5H-5S", waited=100)
    assert 200 <= (await rows("games"))[0]["seconds"] < 221
