"""A group that lasts: its name, rounds of any game, its dailies, and its news."""

from datetime import UTC, datetime, timedelta

import pytest

from app.engine.catalogue import GAMES
from app.solver import coach, levels
from app.store.schema import challengers
from tests.lines import MONTE_CARLO
from tests.markup import having, words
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


async def deal_of(player, link):
    _, game, deal = (await join(player, link)).split("/")
    return game, int(deal)


async def daily(player, day="", game="monte-carlo"):
    """A daily's number, and a line that wins it."""
    deal = int((await player.get(f"/{game}/daily/{day}")).headers["location"].split("/")[2])
    return deal, list(coach.solve_deal(GAMES[game], deal).moves)


async def test_a_name_stays_text_and_leads_back_from_the_games_and_the_menu(me, friend):
    title = "<i>Smiths</i> & co"
    link = await new_group(me, title=f"  {title} ", name="Ana")
    await join(friend, link)
    second = await rematch(me, link)
    for path in ("/games", "/challenges", second):
        page = await friend.get(path)
        assert title in words(page) and title not in page.text and second in page.text
    assert 'href="/challenges?back=' in (await me.get(PATH)).text
    assert (await friend.post(f"{link}/options", data={"title": "Mine"})).status_code == 409
    too_long = await me.post(f"{link}/options", data={"title": "x" * 41})
    assert too_long.status_code == 422
    assert "at most 40" in words(too_long) and "x" * 41 in too_long.text
    assert title in words(await me.get(link))


@pytest.mark.parametrize("level", ["easy", "hard"])
async def test_a_rematch_keeps_the_difficulty_through_other_games(me, level):
    deal = next(deal for deal in range(1, 99) if levels.level_of(MONTE_CARLO, deal) == level)
    link = await make(me, f"/monte-carlo/{deal}")
    for asked, slug in (("", "monte-carlo"), ("Nestor ", "nestor"), ("thirteens", "thirteens")):
        link = await rematch(me, link, game=asked)
        game, deal = await deal_of(me, link)
        assert game == slug
        assert levels.level_of(GAMES[game], deal) == (level if slug != "nestor" else "winnable")
    _, deal = await deal_of(me, await rematch(me, link, level="Medium"))
    assert levels.level_of(GAMES["thirteens"], deal) == "medium"


async def test_a_bad_game_or_level_makes_no_round(me, rows):
    link = await make(me)
    for fields, status in ({"game": "chess"}, 404), ({"game": "simple-pairs"}, 404):
        assert (await me.post(f"{link}/rematch", data=fields)).status_code == status
    assert "The level must be" in words(await me.post(f"{link}/rematch", data={"level": "x"}))
    assert len(await rows("challenges")) == 1


async def test_a_new_round_avoids_a_deal_that_a_member_has_begun(me, friend, monkeypatch):
    deals = iter([DEAL, 777])

    async def deal(*_):
        return next(deals)

    link = await make(me, "/monte-carlo/1000")
    await join(friend, link)
    await friend.play(DEAL, LINE[:1])
    monkeypatch.setattr("app.services.solitaire.dealing.new_deal", deal)
    assert await deal_of(me, await rematch(me, link, level="any")) == ("monte-carlo", 777)


@pytest.mark.both_databases
async def test_progress_shows_once_a_game_has_begun_and_changes_the_page(me, friend):
    link = await make(me)
    await join(friend, link)
    assert await progress(me, link) == {}
    (page,) = having(await me.get(link), "data-since")
    await friend.play(DEAL, LINE[:2])
    assert await progress(me, f"{link}?since={page['data-since']}") == {2: 48}
    await friend.post(f"{PATH}/resign")
    assert await progress(me, link) == {}


@pytest.mark.both_databases
async def test_today_ranks_first_endings_and_gives_nothing_away(me, friend, new_browser):
    link = await make(me, name="Ana")
    await join(friend, link, name="Bo")
    await join(playing := new_browser(), link, name="Cy")
    await join(private := new_browser(), link, name="Di", dailies="off")
    deal, line = await daily(me)
    await friend.give_up(deal, line[:1])
    await friend.play(deal, ["undo", *line[1:]])
    await private.play(deal, line)
    await playing.play(deal, line[:1])
    today = f"{link}/today"
    assert await standings(me, today) == ["2 lost 1 50 0", "3 playing"]
    assert await progress(me, today) == {3: 50}
    page = await me.get(today)
    assert "1 member does not share" in words(page) and "Di" not in words(page).split()
    assert "/replays/" not in page.text and line[0] not in page.text

    await private.post(f"{link}/dailies", data={"dailies": "on"})
    await friend.post(f"{link}/dailies", data={"dailies": "off"})
    assert await standings(me, today) == ["4 won 1 0 0", "3 playing"]
    await me.post(f"{link}/remove", data={"player": "4"})
    assert await standings(me, today) == ["3 playing"]
    for outsider in (private, new_browser()):
        refused = await outsider.get(today)
        assert refused.status_code == 409 and not having(refused, "data-entry")


async def test_the_week_runs_from_monday_to_the_player_s_own_today(me, friend, pass_time):
    now = datetime.now(UTC)
    wednesday = (now + timedelta(days=9 - now.weekday())).replace(hour=23, minute=0)
    pass_time((wednesday - now).total_seconds())
    link = await make(me, name="Ana")
    await join(friend, link, name="Bo")
    day = {back: (wednesday - timedelta(days=back)).date() for back in range(-1, 4)}
    for back in (3, 2, 0, -1):  # Sunday, Monday, today and tomorrow
        await friend.play(*await daily(friend, day[back]))
    await friend.play(*await daily(friend, day[0], "thirteens"), "thirteens")
    deal, line = await daily(me, day[1])
    await me.give_up(deal, line[:1])
    assert "Total Bo 1 2 3 Ana 0 0 " in words(await me.get(f"{link}/today"))
    ahead = await me.get(f"{link}/today", headers={"monte-date": str(day[-1])})
    assert "Total Bo 1 2 1 4 Ana" in words(ahead)
    assert len(having(ahead, "data-entry")) == 1


async def test_an_earlier_member_is_asked_before_anything_new_is_shared(me, friend, app):
    link = await make(me, "/thirteens/1")
    await join(friend, link)
    untold = challengers.update().values(shares_dailies=None)
    await app.state.database.write(lambda tx: tx.run(untold))
    await friend.play(*await daily(friend))
    await friend.post("/thirteens/1/tries", data={"tries": "0:7H-5S"})
    await join(friend, link)
    assert "May this group see your results" in words(await friend.get(link))
    assert await standings(me, f"{link}/today") == []
    assert "7 + 5" not in words(await me.get(link))
    await friend.post(f"{link}/dailies", data={"dailies": "on"})
    assert "May this group" not in words(await friend.get(link))
    assert await standings(me, f"{link}/today") == ["2 won 1 0 0"]


async def test_only_the_winner_is_told_that_they_won(me, friend, new_browser):
    link = await make(me, name="Ana")
    await join(friend, link, name="Bo")
    await join(last := new_browser(), link, name="Cy")
    assert "Yours is the only result so far." in words(await me.play(DEAL, LINE))
    ending = words(await friend.play(DEAL, [LINE[0], "undo", *LINE]))
    assert "Ana is in the lead. You are 2nd of 2." in ending
    assert "You won" not in ending and "You won" not in words(await friend.get(PATH))
    assert await news(me) == "Monte Carlo: Bo has finished. You are 1st of 2."
    await last.give_up(DEAL, LINE[:1])
    assert "You won this round!" in await news(me)
    assert await news(friend) == (
        "Monte Carlo: Cy has finished. Ana won this round. You are 2nd of 3."
    )


async def test_a_result_that_was_seen_is_no_news_again(me, friend, new_browser):
    link = await make(me)
    await me.play(DEAL, LINE)
    await join(friend, link)
    await friend.give_up(DEAL, LINE[:1])
    assert await news(me)
    await me.get(PATH)  # the ending lists it
    assert not await news(me)
    await friend.play(DEAL, ["undo", *LINE[1:]])
    await friend.post(f"{link}/rename", data={"name": "Bo"})
    assert not await news(me)

    await join(laptop := new_browser(), link)
    await laptop.play(DEAL, LINE)
    await join(late := new_browser(), link)
    await late.play(DEAL, LINE)
    await laptop.get(link)
    await laptop.merge_into(me)
    assert not await news(me)


@pytest.mark.both_databases
async def test_the_record_keeps_groups_through_a_merge_and_a_reset_and_drops_them_whole(
    me, friend, new_browser, rows
):
    link = await make(me, "/thirteens/1")
    await me.post(f"{link}/options", data={"title": "Sums"})
    await me.post(f"{link}/invite")
    await join(friend, link, name="Bo")
    await join(phone := new_browser(), link, dailies="off")
    await friend.post("/thirteens/1/tries", data={"tries": "0:7H-5S"})
    await phone.post("/thirteens/1/tries", data={"tries": "0:7H-5S 1:9H-9S"})
    await phone.merge_into(friend)
    await friend.post("/record/reset", data={"confirm": "yes"})
    record = (await friend.get("/record/monte.json")).json()
    ((group,), (entered,)) = record["groups"], record["challenges"]
    assert (group["title"], group["name"], group["shares_dailies"]) == ("Sums", "Bo", False)
    assert (entered["group"], entered["wrong_sums"]) == ("Sums", [[7, 5], [9, 9]])

    await friend.post("/record/delete", data={"confirm": "yes"})
    assert "7 + 5" not in words(await me.get(link))
    await me.post("/record/delete", data={"confirm": "yes"})
    for table in ("challenge_groups", "invitations", "entries"):
        assert await rows(table) == []


async def test_an_old_link_leads_on_to_the_latest_round_and_a_skipped_one_is_no_news(me, friend):
    first = link = await make(me)
    await join(friend, link)
    for game in ("nestor", "thirteens"):
        link = await rematch(me, link, game=game, level="any")
    assert await news(friend) == "A rematch is waiting for you: Thirteens."
    for path in (first, PATH):
        assert f'href="{link}' in (await friend.get(path)).text.partition("</aside>")[2]
    await friend.post(f"{link}/seen", data={"version": "99"})
    assert not await news(friend)


async def test_nobody_has_won_while_someone_is_still_playing(me, friend, new_browser):
    link = await make(me)
    for player in (friend, slow := new_browser(), new_browser()):
        await join(player, link)
    await me.play(DEAL, LINE)
    await friend.give_up(DEAL, LINE[:1])
    await slow.play(DEAL, LINE[:1])
    await rematch(me, link, level="any")
    assert "You won" not in words(await me.get(link))
    await slow.post(f"{PATH}/resign")
    assert "You won this round!" in words(await me.get(link))
