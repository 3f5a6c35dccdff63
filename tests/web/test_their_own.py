"""Scores, times, milestones and the preferences' page."""

import re
from datetime import date

import pytest

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.solver import coach
from app.store import dailies
from tests.building_lines import greedy_deal
from tests.lines import MONTE_CARLO, WINS
from tests.markup import board, having, words

pytestmark = pytest.mark.anyio
KLONDIKE = GAMES["klondike"]


async def test_klondike_s_score_follows_the_moves_that_stand(me):
    assert "data-score" not in board(await me.move("/klondike/2", "stock"))
    await me.post("/preferences", data={"score": "on"})
    # Deal 1 shows QH TS 5C 4C 3C AH AS, and its stock starts 4H AC.
    scores = {"stock": 0, "4H>5C": 5, "AH>home": 20, "undo": 5, "redo": 20, "3C>4H": 25}
    for move, score in scores.items():
        assert board(await me.move("/klondike/1", move))["data-score"] == str(score), move
    assert "4 moves Score 25" in words(await me.get("/klondike/1"))
    assert "data-score" not in board(await me.move("/monte-carlo/1", "7H-7C"))


def test_a_card_back_from_home_costs_15_and_no_score_is_below_0():
    table = KLONDIKE.table_of([["2S"], ["AC"], ["AH"], *[[]] * 6, ["AD"], [], [], []])
    line = ["AD>2S", "AD>home", "AC>home", "AH>home", "AD>2S"]
    scores = [Game.from_position(KLONDIKE, 0, table, line[:made]).score for made in range(1, 6)]
    assert scores == [0, 10, 20, 30, 15]


@pytest.mark.both_databases
async def test_the_figures_have_the_best_score_the_fewest_moves_and_the_time(me, friend):
    async def play(player, deal, line, seconds):
        await player.move(f"/klondike/{deal}", line[0])
        await player.move(f"/klondike/{deal}", line[1], watched=seconds)
        for first in range(2, len(line), 100):
            version = board(await player.get(f"/klondike/{deal}"))["data-version"]
            moves = line[first : first + 100]
            await player.move(f"/klondike/{deal}", moves, watched=0, version=version)

    won, lost = greedy_deal("klondike", "won"), greedy_deal("klondike", "lost")
    await play(me, *lost, seconds=30)
    figures = await me.figures("klondike")
    assert figures["best-score"] == Game.replay(KLONDIKE, *lost).score
    assert "fewest-moves" not in figures
    await play(friend, *won, seconds=100)
    await friend.merge_into(me)
    figures = await me.figures("klondike")
    assert figures["best-score"] == Game.replay(KLONDIKE, *won).score > 520
    assert figures["fewest-moves"] == len(won[1])
    assert "Average time 1:05 Total time 2:10" in words(await me.get("/stats"))


async def test_a_rescued_game_s_time_counts_once(me):
    deal, line = WINS[0]
    path = f"/monte-carlo/{deal}"
    await me.move(path, line[0])
    await me.move(path, line[1], watched=40)
    await me.post(f"{path}/resign", data={"watched": 0})
    await me.move(path, "undo", watched=20)
    await me.move(path, line[2:], watched=0, version=4)
    assert "Average time 1:00 Total time 1:00" in words(await me.get("/stats"))


def earned(page):
    badges = re.findall(r"<li data-earned>.*?<span>(.*?)</span>", page.text, re.DOTALL)
    return list(map(str.strip, badges))


@pytest.mark.both_databases
async def test_milestones_collect_wins_streaks_and_a_whole_month_of_dailies(app, me):
    assert earned(await me.get("/milestones")) == []
    for day in range(1, 29):
        deal = int(f"202602{day:02}00")
        while not (line := coach.solve_deal(MONTE_CARLO, deal).moves):
            deal += 1
        await app.state.database.write(dailies.add, "monte-carlo", date(2026, 2, day), deal)
        if day == 28:
            assert not any("February" in badge for badge in earned(await me.get("/milestones")))
        ending = await me.move(f"/monte-carlo/{deal}", list(line), version=0)
        assert ("every daily deal of that month" in words(ending)) == (day == 28)
    assert earned(await me.get("/milestones")) == [
        *("1 win", "10 wins", "25 wins"),
        *(f"{count} in a row, in one game" for count in (3, 5, 10, 20)),
        *("Monte Carlo, February 2026", "Monte Carlo"),
    ]


@pytest.mark.parametrize(
    ("slug", "own"),
    [
        ("thirteens", {"preview", "tracker", "kings_at_once"}),
        ("klondike", {"safe_cards_home"}),
        ("simple-pairs", set()),
    ],
)
async def test_preferences_begin_with_the_game_s_own_and_have_each_once(me, slug, own):
    page = await me.get(f"/preferences?back=/{slug}/1")
    first = {
        it["name"] for it in having(page.text.partition("</fieldset>")[0], "type") if "name" in it
    }
    assert first - {"back"} == own | {"highlight", "score", "clock"}
    switches = [it["name"] for it in having(page, "type") if it["type"] == "checkbox"]
    assert len(switches) == len(set(switches)) == 14


async def test_a_game_s_variants_are_one_entry_with_a_switch(me):
    await me.move("/klondike-3/1", "stock")
    page = await me.get("/games")
    assert page.text.count(">Klondike<") == 1 and "Klondike Draw 3" not in words(page)
    assert [it["href"] for it in having(page, "aria-current")] == ["/klondike-3", "/spider"]
