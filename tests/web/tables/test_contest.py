"""What a newcomer is shown: scores, payouts, the lesson, and plain refusals."""

import re

import pytest

from app.web.spanish_monte.heap import heap
from tests.markup import having, table, words
from tests.web.tables.sitting import do, mine, open_table, play_out, seats

pytestmark = pytest.mark.anyio


async def ready(path, *players):
    for player in players:
        await do(player, path, "ready")


def status(page):
    return re.search(r'<span id="status-.*?>(.*?)</span>', page.text)[1]


@pytest.mark.slow
async def test_scores_and_ranks_show_all_along_and_end_as_they_stood(four):
    path, (ana, bo, cy, di) = four
    page = await do(ana, path, "bet", layout="top", stake=5)
    assert (seats(page, "score"), mine(page)["data-purse"]) == ([80] * 4, "15")
    assert "You 1st Score 80 bet 5" in words(page)
    assert "Coup 1 of 12" in words(page)
    await ready(path, ana, cy, di)
    page = await cy.get(path)
    assert (seats(page, "score"), seats(page, "rank")) == ([95, 65, 80, 80], [1, 4, 2, 2])
    await play_out(path, ana, bo, cy, di)
    assert seats(await cy.get(path), "score") == [95, 65, 80, 80]


@pytest.mark.parametrize("markers", [0, 1, 59, 60, 231, 1620])
def test_the_heap_has_every_marker_in_view(markers):
    width, height, pieces = heap(markers, 80)
    assert sum({"stack": 5, "disc": 1}[shape] for shape, _, _ in set(pieces)) == markers
    assert all(0 <= x <= width - 20 and 8 <= y <= height for _, x, y in pieces)


async def test_each_payout_is_itemised_even_when_they_cancel(four):
    path, (ana, bo, cy, di) = four
    await do(ana, path, "bet", layout="top", stake=1)
    offered = await do(ana, path, "offer", kind="plain", stake=3, against=2)
    assert "You bet 3 that the gate is not a face card, to win 2." in words(offered)
    assert "Bet 2 that it is a face card, to win 3" in words(await cy.get(path))
    await do(cy, path, "accept", seat=0)
    await do(cy, path, "bet", layout="bottom", stake=4)
    await do(cy, path, "offer", kind="below", stake=1)
    await do(di, path, "accept", seat=2)
    await do(di, path, "offer", kind="face", stake=1)
    await ready(path, ana, cy, di)
    told = {
        ana: "Top pays you 3. Your side bet loses 3.",
        bo: "Your bank pays 3 to the winners. Your bank takes 4 from the losers.",
        cy: "Your bet on bottom loses 4. Your side bet with Ana wins 3. "
        "Your side bet with Di loses 1.",
        di: "Your side bet with Cy wins 1. Nobody took your side bet.",
    }
    for player, items in told.items():
        page = await player.get(path)
        assert status(page) == f"The rey of swords. Top wins, with swords. {items}"
    assert seats(page, "score") == [80, 81, 78, 81]
    for player in told:
        page = await do(player, path, "next")
    assert told[di] in words(page)  # in the log


async def test_the_lesson_lasts_one_coup_and_can_be_skipped(me, friend):
    path = await open_table(me)
    steps = [table(await me.get(path)).get("data-lesson")]
    for action in ("cut", "bet", "ready", "next"):
        steps.append(table(await do(me, path, action, layout="top", stake=1)).get("data-lesson"))
    assert steps == ["coup", "layout", "gate", "bank", None]
    assert "data-lesson" not in table(await me.get(await open_table(me)))
    await me.post("/preferences", data={"lesson": "on"})
    assert "data-lesson" in table(await me.get(path))
    assert "data-lesson" not in table(await do(me, path, "skip"))
    assert "data-lesson" not in table(await friend.get(path))


async def test_a_latecomer_s_lesson_waits_for_a_coup_of_their_own(me, friend):
    path = await open_table(me)
    await do(me, path, "cut")
    await do(friend, path, "sit", name="Bo", seat=2)
    await do(me, path, "ready")
    for player, action in ((friend, "next"), (me, "next"), (me, "cut")):
        await do(player, path, action)
    assert table(await friend.get(path))["data-lesson"] == "layout"


async def test_reactions_are_few_and_fixed(four, friend):
    path, (ana, bo, *_) = four
    assert (await do(ana, path, "react", reaction="hello")).status_code == 422
    assert (await do(friend, path, "react", reaction="tears")).status_code == 409
    replies = [await do(ana, path, "react", reaction="applause") for _ in range(7)]
    assert [reply.status_code for reply in replies] == [200] * 6 + [409]
    assert [one["aria-label"] for one in having(await bo.get(path), "data-reaction")] == [
        "Ana: Applause"
    ]
    await do(ana, path, "end")
    assert (await do(ana, path, "react", reaction="tears")).status_code == 200


async def test_a_player_without_markers_is_told_so_and_keeps_nobody_waiting(four, stack):
    path, players = four
    ana, bo, cy, di = players
    for gate in ("KH", "QH", "JH", "AH"):
        stack(gate)
        await do(ana, path, "refill")
        assert (await do(ana, path, "bet", layout="bottom", stake=20)).status_code == 200
        await ready(path, ana, cy, di)
        for player in players:
            await do(player, path, "next")
        await do(ana, path, "cut", at=3)
        await do(bo, path, "odds", to=1)
        if gate == "KH":
            assert status(await ana.get(path)) == "Your purse is empty. Refill it to bet."
    page = await ana.get(path)
    assert status(page) == "You have no markers left to bet. Waiting for Cy and Di to bet."
    assert (await do(ana, path, "ready")).status_code == 200


@pytest.mark.parametrize(
    ("action", "fields", "reason"),
    [
        (
            "bet",
            {"layout": "top", "stake": ""},
            "purse holds 20, so stake a whole number from 1 to 20",
        ),
        (
            "bet",
            {"layout": "top", "stake": "10000"},
            "purse holds 20, so stake a whole number from 1 to 20",
        ),
        (
            "offer",
            {"kind": "face", "stake": "0"},
            "purse holds 20, so stake a whole number from 1 to 20",
        ),
        ("offer", {"kind": "face", "stake": "1", "against": "0"}, "win must be a whole number"),
    ],
)
async def test_a_bad_stake_is_told_the_range_at_this_table(four, action, fields, reason):
    path, (ana, *_) = four
    reply = await do(ana, path, action, **fields)
    assert (reply.status_code, reason in words(reply), "9,999" in reply.text) == (422, True, False)


async def test_names_that_would_mislead_are_refused(me, friend):
    path = await open_table(me, name="Ana")
    for names, reason in (
        (["You", " you. ", "TÚ", "Fox", "búho", "\uff2fwl", "F\u200dox"], "Monte itself uses"),
        (["\u3164", "\u2800\u2800", "\u200c", "\ufe0f", "\u115f\u1160", ""], "Give a name"),
        (["Ana\u3164", "A\u200cna", "A n a", "ana\ufe0f", "Ana\u034f"], "already called Ana"),
    ):
        for name in names:
            assert reason in words(await do(friend, path, "sit", name=name)), name
    assert (await me.post("/spanish-monte/tables", data={"name": "You"})).status_code == 422
    persian = "علی\u200cمحمدی"
    await do(friend, path, "sit", name=persian)
    assert persian in (await me.get(path)).text


async def test_two_who_would_be_shown_alike_are_told_apart(me, friend, new_browser):
    path = await open_table(me, bots=0)
    await do(friend, path, "sit", name="Guest")
    assert "Guest (1) host Guest (2)" in words(await new_browser().get(path))


async def test_a_code_of_no_letters_is_explained(me):
    reply = await me.get("/spanish-monte/join?code=!!!", follow_redirects=True)
    assert (reply.status_code, "A code has six letters" in words(reply)) == (404, True)
