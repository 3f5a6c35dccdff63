"""What the record's and the challenges' pages say is so."""

import csv
import io

import pytest
from babel import Locale

from app.web.language.wording import Language
from tests.lines import LOSSES, WINS
from tests.markup import boast, having, words
from tests.web.challenges.rivals import DEAL, LINE, PATH, join, make, rematch
from tests.web.tables.sitting import do, open_table

pytestmark = pytest.mark.anyio
CONFIRM = {"confirm": "yes"}


async def test_a_merge_keeps_the_record_s_preferences_defaults_included(me, friend):
    await me.play(*WINS[0])
    before = (await me.get("/record/monte.json")).json()["preferences"]
    await friend.post("/preferences", data={"classic": "on", "theme": "dark"})
    await friend.merge_into(me)
    assert (await friend.get("/record/monte.json")).json()["preferences"] == before


async def test_a_merge_into_classic_says_that_it_ends_a_rescue(me, friend):
    await me.post("/preferences", data={"classic": "on"})
    await friend.play(*LOSSES[0])
    await friend.merge_into(me)
    assert "is now final" in words(await friend.get("/stats"))


@pytest.mark.parametrize("since", ["nothing", "played", "stayed apart and played"])
@pytest.mark.parametrize("action", ["delete", "reset"])
async def test_a_signed_out_device_does_not_claim_the_record(me, friend, action, since):
    await me.play(*WINS[0])
    await friend.merge_into(me)
    await me.post("/record/new-link")
    if "stayed apart" in since:
        await friend.post("/record/stay-apart")
    if "played" in since:
        await friend.play(*LOSSES[0])
    question = words(await friend.post(f"/record/{action}"))
    assert "can't change your record" in question and "every device" not in question
    answer = words(await friend.post(f"/record/{action}", data=CONFIRM, follow_redirects=True))
    assert "Your record is as it was" in answer
    assert "has been deleted" not in answer and "have been reset" not in answer
    assert ((await me.figures())["wins"], (await friend.figures())["played"]) == (1, 0)


async def test_a_browser_with_no_record_is_told_that_nothing_was_deleted(me):
    answer = await me.post("/record/delete", data=CONFIRM, follow_redirects=True)
    assert "Nothing is left to be deleted" in words(answer)


async def test_history_tells_apart_what_a_reset_has_left_out(me):
    await me.play(*WINS[0])
    await do(me, await open_table(me), "end")
    await me.post("/record/reset", data=CONFIRM)
    await me.play(*WINS[1])
    await do(me, await open_table(me), "end")
    for path in ("/history", "/stats?game=spanish-monte"):
        _, latest, earlier = (await me.get(path)).text.split('class="history"')[1].split("<li>")
        assert "not counted" in earlier and "not counted" not in latest
        assert "mark won" not in earlier


async def test_a_table_where_both_devices_sat_is_listed_once(me, friend):
    path = await open_table(me, name="Ana")
    await do(friend, path, "sit", name="Bo")
    await do(me, path, "start")
    await do(friend, path, "leave")
    await friend.merge_into(me)
    listed = words(await me.get("/stats?game=spanish-monte"))
    assert listed.count(path[-6:]) == 1 and "unfinished" in listed


async def test_a_challenge_is_shared_with_the_result_that_its_link_shows(me):
    link = await make(me)
    assert "beat me with 48 cards left" in boast(await me.give_up(DEAL, LINE[:2]))
    rescued = await me.play(DEAL, ["undo", *LINE[2:]])
    assert having(rescued, "data-link")[0]["data-link"] == link
    for page in (rescued, await me.get(PATH), await me.play(DEAL, ["undo", "redo"])):
        assert boast(page) == boast(await me.get(link))
        assert "48 cards left" in boast(page)


async def test_a_rematch_is_news_until_it_is_played_and_nothing_leads_past_it(me, friend):
    link = await make(me)
    await join(friend, link)
    second = await rematch(me, link)
    page = await friend.get(f"{second}?back=/nestor/7")
    (deal,) = {it["href"] for it in having(page, "href") if "primary" in it.get("class", "")}
    assert await join(friend, second) == deal
    for own_page in (page, await friend.get(deal)):
        assert "rematch is waiting" not in words(own_page)
    for player in (me, friend):
        assert "rematch is waiting" in words(await player.get("/nestor/7"))
    await friend.post(f"{deal}/hint")
    await friend.post(f"{deal}/resign")
    assert "rematch is waiting" not in words(await friend.get("/nestor/7"))
    await me.post(f"{second}/seen", data={"version": 999})
    assert "rematch is waiting" not in words(await me.get("/nestor/7"))


@pytest.mark.parametrize(
    ("items", "style", "listed"),
    [
        (["Ana", "Isabel"], "standard", "Ana e Isabel"),
        (["Ana", "Bo", "hilario"], "standard", "Ana, Bo e hilario"),
        (["Ana y Bo", "Íñigo Ruiz"], "standard", "Ana y Bo e Íñigo Ruiz"),
        (["Isabel", "Ana"], "standard", "Isabel y Ana"),
        (["Ana", "Hierro"], "standard", "Ana y Hierro"),
        (["Ana", "Yolanda"], "standard", "Ana y Yolanda"),
        (["copas", "oros"], "or", "copas u oros"),
        (["oros", "copas"], "or", "oros o copas"),
        (["Isabel"], "standard", "Isabel"),
    ],
)
def test_spanish_lists_join_by_sound(items, style, listed):
    for region in ("es", "es_MX", "es_US"):
        assert Language("es", Locale.parse(region)).listed(items, style) == listed


async def test_a_spanish_table_names_its_players_and_ranks_properly(new_browser):
    players = [new_browser() for _ in range(4)]
    path = await open_table(players[0], name="Cy")
    for player, name in zip(players[1:], ["Bo", "Ana", "Isabel"], strict=True):
        await do(player, path, "sit", name=name)
    for seat, action in ((0, "start"), (0, "cut"), (1, "odds"), (0, "ready")):
        await do(players[seat], path, action, to=1)
    said = words(await players[0].get(path, headers={"accept-language": "es"}))
    assert "Ana e Isabel" in said and "1.º" in said


@pytest.mark.parametrize(
    ("language", "separator"), [("es-ES", ";"), ("es", ";"), ("es-MX", ","), ("en-GB", ",")]
)
async def test_the_csv_on_offer_splits_as_the_region_s_spreadsheets_do(me, language, separator):
    await me.play(*WINS[0])
    await open_table(me, name="Ana; Bo, Cy")
    me.headers["accept-language"] = language
    (link,) = (it["href"] for it in having(await me.get("/record"), "href") if "csv" in it["href"])
    offered = csv.reader(io.StringIO((await me.get(link)).text), delimiter=separator)
    plain = list(csv.reader(io.StringIO((await me.get("/record/history.csv")).text)))
    assert list(offered) == plain and [len(row) for row in plain] == [12] * 3
