"""What the table and the ending say of a game, and the charts of many."""

import re

import pytest

from app.engine.catalogue import GAMES
from app.solver import levels
from tests.building_lines import greedy_deal
from tests.classic_lines import winning_line
from tests.lines import BUILDING_GAMES, LOSSES, MONTE_CARLO, WINS
from tests.markup import boast, deal_on, having, words

pytestmark = pytest.mark.anyio
DEAL, LINE = WINS[0]
PATH = f"/monte-carlo/{DEAL}"


def cheers(reply):
    return re.findall(r'class="cheer">(.*?)<', reply.text)


async def test_the_first_game_states_the_goal_and_the_tracker_waits_to_be_asked_for(me, friend):
    for page in (await me.get(PATH), await me.play(DEAL, LINE), await me.get(PATH)):
        assert 'id="tracker"' not in page.text
    assert "Goal: clear every card." in words(page)
    second = await me.get("/monte-carlo/1")
    assert 'id="tracker"' not in second.text
    assert "Goal" not in words(second)
    await friend.post("/preferences", data={"tracker": "on"})
    assert 'id="tracker"' in (await friend.get(PATH)).text


async def test_the_table_shows_the_level_and_the_cards_left_and_a_clock_if_asked(
    me, monkeypatch, slow_clock
):
    monkeypatch.setattr("app.services.solitaire.dealing._PATIENCE", 60)
    await me.play(DEAL, LINE[:1])
    assert "Difficulty: Easy 50 cards left Today's deal" in words(await me.get(PATH))
    assert "Difficulty:" not in words(await me.get("/monte-carlo/10"))  # it can't be won
    await me.post("/preferences", data={"clock": "on"})
    assert "50 cards left 0:00" in words(await me.get(PATH))
    hard = await me.get("/monte-carlo/new?level=hard", follow_redirects=True)
    assert "Difficulty: Hard 52 cards left" in words(hard)


async def test_help_is_named_in_the_ending_and_in_what_is_shared(me):
    await me.play(DEAL, [LINE[0], "undo", LINE[0]])
    for action in ("restart", "hint", "hint"):
        await me.post(f"{PATH}/{action}")
    ending = await me.play(DEAL, LINE)
    assert "Help used: 1 hint, 1 undo and 1 restart." in words(ending)
    assert "with 1 hint, 1 undo and 1 restart" in boast(ending)
    replay = (await me.post(f"{PATH}/replay")).headers["location"]
    assert "Help used: 1 hint, 1 undo and 1 restart." in words(await me.get(f"{replay}?step=0"))
    practice = await me.play(DEAL, ["undo", LINE[-1]])
    assert boast(practice) == f"I cleared Monte Carlo deal {DEAL} in practice. Your turn!"
    assert "Help used: 1 hint, 2 undos and 1 restart." in words(practice)
    assert cheers(practice) == []


async def test_milestones_and_personal_bests_are_cheered_while_true(me):
    async def win(deal, line, seconds):
        await me.move(f"/monte-carlo/{deal}", line[0], waited=seconds)
        return cheers(await me.play(deal, line[1:]))

    assert await win(*WINS[0], 60) == ["Your very first win. Hooray!"]
    assert await win(*WINS[1], 90) == ["Personal best: 2 wins in a row!"]
    assert await win(*WINS[2], 30) == [
        "3 wins in a row. What a run!",
        "Personal best: your fastest clean win!",
    ]
    assert cheers(await me.play(*LOSSES[0])) == cheers(await me.get(PATH)) == []
    assert await win(*WINS[3], 90) == []
    said = []
    for slug in list(GAMES)[1:]:
        deal, line = greedy_deal(slug, "won") if slug in BUILDING_GAMES else winning_line(slug)
        said += cheers(await me.play_together(deal, line, slug))
    assert said == [
        *["Your first win at this game. Well done!"] * (len(GAMES) - 2),
        "You have now won every solitaire here. Champion!",
    ]


async def test_equalling_the_best_streak_is_no_personal_best(me):
    for deal, line in (WINS[0], WINS[1], LOSSES[0], WINS[2]):
        await me.play(deal, line)
    deal, line = WINS[3]
    await me.move(f"/monte-carlo/{deal}", line[0], waited=90)  # so that it is not the fastest
    ending = await me.play(deal, line[1:])
    assert "2 in a row" in words(ending) and (await me.figures())["best-streak"] == 2
    assert cheers(ending) == []


async def test_a_first_deal_is_easy_when_one_is_ready(app, me):
    await app.state.dealer.restock(MONTE_CARLO, "easy")
    for _ in range(6):
        _, deal = deal_on(await me.get("/"))
        assert levels.level_of(MONTE_CARLO, deal) == "easy"


async def test_no_win_after_a_reset_is_called_the_first(me):
    await me.play(*WINS[0])
    await me.post("/record/reset", data={"confirm": "yes"})
    assert cheers(await me.play(*WINS[1])) == cheers(await me.get(PATH)) == []


async def test_the_charts_can_cover_the_whole_record_and_losses_keep_their_colour(me, monkeypatch):
    monkeypatch.setattr("app.services.record.reading.RECENT", 2)
    for deal, line in (LOSSES[0], LOSSES[1], WINS[0]):
        await me.play(deal, line)
    recent, whole = await me.get("/stats"), await me.get("/stats?span=all")
    assert "span=all" in recent.text
    assert "The 1 loss in your last 2 games" in words(recent)
    assert "The 2 losses in your last 3 games" in words(whole)
    assert "In your last 2 games of Monte Carlo" in words(recent)
    assert "In your last 3 games of Monte Carlo" in words(whole)
    assert {bar["class"] for bar in having(whole, "rx") if bar["width"] == "42"} == {"lost"}
