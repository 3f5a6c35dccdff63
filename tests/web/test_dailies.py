import re
import time
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from app.engine.catalogue import GAMES
from app.services.solitaire import daily
from app.solver import coach
from tests.lines import MONTE_CARLO
from tests.markup import boast, having, words

pytestmark = pytest.mark.anyio
NOON = datetime(2026, 12, 25, 12, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def christmas(monkeypatch):
    real, ahead = time.time, NOON.timestamp() - time.time()
    monkeypatch.setattr("time.time", lambda: real() + ahead)


@pytest.fixture(autouse=True)
def searching_here(app, monkeypatch):
    """Starting the search processes would take longer than these tests do."""

    async def ask(_need, _charge, search, *arguments):
        return search(*arguments)

    monkeypatch.setattr(app.state.searches, "ask", ask)


async def deal_of(player, days_ago=0, game="monte-carlo"):
    """And a line that wins it."""
    reply = await player.get(f"/{game}/daily/{NOON.date() - timedelta(days_ago)}")
    deal = int(reply.headers["location"].split("/")[2])
    return deal, coach.solve_deal(GAMES[game], deal).moves


async def standing(player, **headers):
    page = await player.get("/today", headers=headers)
    streak = words(page).partition("Daily streak ")[2].split()[0]
    return having(page, "data-state")[0]["data-state"], int(streak)


async def test_each_day_has_the_first_winnable_deal_and_days_make_a_streak(me):
    for days_ago in (3, 1, 0):
        deal, line = await deal_of(me, days_ago)
        numbers = range(int(f"{NOON - timedelta(days_ago):%Y%m%d}00"), deal + 1)
        verdicts = [coach.solve_deal(MONTE_CARLO, number).verdict for number in numbers]
        assert verdicts == ["unwinnable"] * (len(numbers) - 1) + ["winnable"]
        assert "Play today's deal" in words(await me.get("/monte-carlo/calendar"))
        ending = await me.play(deal, line)
    told = words(ending)
    assert re.search("Daily streak 2 Next daily in 11 h 5. min Nobody else has finished", told)
    assert "Still open today: Thirteens Nestor" in told
    calendar = words(await me.get("/monte-carlo/calendar"))
    assert "Won today Daily streak 2 · Days won 3" in calendar
    assert "Play today's deal" not in calendar
    for path in ("/games", "/monte-carlo/1"):
        assert "Today's deal: won · streak 2" in words(await me.get(path))


@pytest.mark.both_databases
async def test_a_long_streak_is_counted_whole(me):
    for days_ago in range(1, 11):
        await me.play(*await deal_of(me, days_ago, "nestor"), "nestor")
    assert "Today's deal · streak 10" in words(await me.get("/nestor/1"))


@pytest.mark.parametrize("made_final", ["shown a win", "a later result", "classic"])
async def test_the_streak_ends_once_today_is_finally_lost(me, made_final):
    await me.play(*await deal_of(me, 1))
    deal, line = await deal_of(me)
    assert await standing(me) == ("open", 1)
    await me.play(deal, line[:1])
    assert await standing(me) == ("started", 1)
    await me.post(f"/monte-carlo/{deal}/resign")
    assert await standing(me) == ("rescue", 1)
    if made_final == "shown a win":
        await me.post(f"/monte-carlo/{deal}/solution")
    elif made_final == "classic":
        await me.post("/preferences", data={"classic": "on"})
    else:
        await me.give_up(1, ["7H-7C"])
    assert await standing(me) == ("lost", 0)


async def test_today_is_the_date_that_a_script_names_if_it_can_be(me):
    await me.play(*await deal_of(me, 1))
    for named, expected in {
        "2026-12-24": ("won", 1),
        "2026-12-26": ("open", 0),
        "2031-01-01": ("open", 1),
        "soon": ("open", 1),
    }.items():
        assert await standing(me, **{"Monte-Date": named}) == expected


async def test_a_named_date_is_not_kept_until_the_next_day(me, monkeypatch):
    await me.play(*await deal_of(me, 1))
    assert await standing(me, **{"Monte-Date": "2026-12-24"}) == await standing(me) == ("won", 1)
    hours_later = time.time() + 4 * 3600
    monkeypatch.setattr("time.time", lambda: hours_later)
    assert await standing(me) == ("open", 1)


async def test_a_daily_is_named_by_its_day_and_its_neighbour_is_not(me):
    deal, line = await deal_of(me)
    await me.play(deal, line[:1])
    title, path = "Monte Carlo daily, 25 Dec 2026", f"/monte-carlo/{deal}"
    link = (await me.post(f"{path}/challenge")).headers["location"]
    for page in ("/history", "/stats", "/games", "/challenges", link, path, f"{path}/verdict"):
        text = words(await me.get(page))
        assert title in text, page
        assert str(deal) not in text, page
    await me.post(f"/monte-carlo/{deal + 1}/hint")
    assert f"unfinished · #{deal + 1}" in words(await me.get("/history"))


async def test_the_share_text_names_the_day_and_no_card(me):
    deal, line = await deal_of(me)
    await me.post(f"/monte-carlo/{deal}/hint")
    title, marks, result = boast(await me.play(deal, line)).split("\n")
    assert title == "Monte Carlo daily, 25 Dec 2026"
    assert sum(int(mark) for mark in marks if mark.isdigit()) + 10 * marks.count("🔟") == 26
    assert marks.endswith("🏆")
    assert result == f"Cleared, 1 hint, {len(line)} moves"
    deal, line = await deal_of(me, game="nestor")
    assert "\n🟩🟩🟩🟩🟩⬜⬜⬜⬜⬜❌\n" in boast(await me.give_up(deal, line[:13], "nestor"))


@pytest.mark.both_databases
async def test_the_others_totals_follow_rescues_merges_and_deletions(me, friend, new_browser, rows):
    async def check(expected):
        assert expected in words(await me.get(f"/monte-carlo/{deal}"))
        counted = [game for game in await rows("games") if game["result"] and not game["attempt"]]
        truth = Counter((game["result_cards_left"], game["result_clean"]) for game in counted)
        kept = {
            (it["cards_left"], it["clean"]): it["players"] for it in await rows("daily_results")
        }
        assert Counter(kept) == truth

    (deal, line), other = await deal_of(me), new_browser()
    await me.play(deal, line)
    await friend.play(deal, line[:1])
    await check("Nobody else has finished")
    await friend.post(f"/monte-carlo/{deal}/resign")
    await check("One other player has finished this daily, and lost. You did better.")
    await other.give_up(deal, line[:2])
    await check("Of 2 others who finished this daily, none won.")
    await friend.play(deal, ["undo", *line[1:]])
    await check("Of 2 others who finished this daily, 1 won. You did better than 2 of the 2.")
    await other.merge_into(friend)
    await check("One other player has finished this daily, and won.")
    await friend.post("/record/delete", data={"confirm": "yes"})
    await check("Nobody else has finished")


@pytest.mark.parametrize(
    ("day", "reason"),
    [("2999-01-01", "isn't open yet"), ("2026-02-30", "not a date"), ("soon", "not a date")],
)
async def test_days_that_cannot_be_played(me, day, reason):
    reply = await me.get(f"/monte-carlo/daily/{day}")
    assert reply.status_code == 404
    assert reason in words(reply)


async def test_a_date_opens_when_it_begins_at_utc_plus_14():
    ten = datetime(2027, 3, 1, 10, tzinfo=UTC).timestamp()
    assert daily.last_open_day(ten - 1) == date(2027, 3, 1)
    assert daily.last_open_day(ten) == date(2027, 3, 2)


async def test_a_daily_s_picture_names_its_day(me, monkeypatch):
    written = []
    monkeypatch.setattr("app.web.pictures._write", lambda _pen, _at, text, *_: written.append(text))
    deal, _ = await deal_of(me)
    for number in (deal, deal + 1):
        await me.get(f"/monte-carlo/{number}/picture.png")
    names = [text for text in written if "2026" in text]
    assert names == ["Daily deal, 25 Dec 2026", f"Deal {deal + 1}"]
