"""Being found by a search, and opening the right game."""

import re
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest

from app.engine.catalogue import GAMES
from app.solver import levels
from tests.lines import LOSSES, MONTE_CARLO, WINS
from tests.markup import cards, deal_on, having, words

pytestmark = pytest.mark.anyio
SITE = "http://monte.test"
BROWSER = {"accept": "text/html"}


def title(page):
    return re.search("<title>(.*)</title>", page.text, re.DOTALL)[1].strip()


def links(page, rel):
    return {it.get("hreflang"): it["href"] for it in having(page, "rel") if it["rel"] == rel}


async def test_every_page_of_the_sitemap_may_be_indexed_and_names_its_twins(me, rows):
    robots = RobotFileParser()
    robots.parse((await me.get("/robots.txt")).text.splitlines())
    assert robots.site_maps() == [f"{SITE}/sitemap.xml"]
    listed = [url[0].text for url in ElementTree.fromstring((await me.get("/sitemap.xml")).text)]
    assert {f"{SITE}/{slug}{rest}" for slug in GAMES for rest in ("", "/rules")} < set(listed)
    for address in listed:
        page = await me.get(address)
        plain, _, query = address.partition("?")
        assert page.status_code == 200 and "noindex" not in page.text, address
        assert robots.can_fetch("Googlebot", address)
        assert page.headers["content-language"] == ("es" if query else "en")
        assert links(page, "canonical") == {None: address}
        twins = {"en": plain, "es": f"{plain}?language=es", "x-default": plain}
        assert links(page, "alternate") == twins
    assert await rows("players") == []


@pytest.mark.parametrize("slug", GAMES)
async def test_a_game_s_own_page_is_a_table_with_a_guide(me, slug):
    page = await me.get(f"/{slug}")
    assert title(page) == f"{GAMES[slug].name} Solitaire · Monte"
    assert f"How to play {GAMES[slug].name} Solitaire" in words(page)
    assert "Solitaire" in title(await me.get(f"/{slug}/rules"))
    numbered = await me.get("/{}/{}".format(*deal_on(page)))
    assert cards(numbered) == cards(page)
    assert "noindex" in numbered.text and not links(numbered, "canonical")
    assert str(deal_on(page)[1]) not in title(numbered)


async def test_the_site_s_front_page_is_monte_carlo_s(me):
    assert links(await me.get("/"), "canonical") == {None: f"{SITE}/monte-carlo"}
    assert (await me.get("/monte-carlo/new")).status_code == 303
    assert (await me.get("/Patience?language=es")).headers["location"] == "/klondike?language=es"


async def test_a_language_from_a_link_lasts_until_another_is_chosen(me):
    page = await me.get("/klondike?language=es", headers=BROWSER)
    assert title(page) == "Solitario Klondike · Monte"
    path = "/{}/{}".format(*deal_on(page))
    assert (await me.move(path, "stock")).headers["content-language"] == "es"
    await me.post("/preferences", data={"language": "auto"})
    assert (await me.get(path)).headers["content-language"] == "en"
    again = await me.get("/klondike?language=es", headers=BROWSER, follow_redirects=True)
    assert (again.url.path, again.headers["content-language"]) == (path, "es")
    rules = await me.get("/klondike/rules?language=es")
    assert 'name="back" value="/klondike/rules"' in rules.text  # where the globe leads


@pytest.mark.both_databases
async def test_the_front_door_leads_to_the_game_that_was_played_last(me):
    async def front_door():
        return (await me.get("/")).headers["location"]

    await me.move("/monte-carlo/1", "7H-7C", waited=60)
    await me.move("/klondike/1", "stock")
    assert await front_door() == "/klondike/1"
    await me.post("/klondike/1/resign")
    assert re.fullmatch(r"/klondike/\d{6,9}", await front_door())
    assert (await me.get("/monte-carlo")).headers["location"] == "/monte-carlo/1"
    await me.move("/monte-carlo/1", "5H-5S")
    assert await front_door() == "/monte-carlo/1"


async def test_a_newcomer_s_first_five_deals_are_easy_with_or_without_a_signal(me, friend):
    async def level_of_spares(player):
        supplies = (await player.get("/monte-carlo/supplies")).json()
        return supplies["nextGrade"] or supplies["level"]

    for deal, line in (*WINS[:3], LOSSES[0]):
        await me.give_up(deal, line[:1])
        dealt = int((await me.get("/monte-carlo/new")).headers["location"].split("/")[2])
        assert levels.level_of(MONTE_CARLO, dealt) == await level_of_spares(me) == "easy"
    await friend.post("/preferences", data={"level": "hard"})
    assert await level_of_spares(friend) == "hard"
