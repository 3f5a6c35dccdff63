"""Every side page leads back to the deal, or the table, that the player came from."""

import html
import re
from urllib.parse import urljoin, urlsplit

import pytest

from tests.lines import LOSSES
from tests.markup import having

pytestmark = pytest.mark.anyio
NO_PAGE = ("/static/", "/record/monte", "/record/history", "/manifest", "/apple", "/replays")


async def side_pages(player, start):
    """All that links reach without dealing cards. Calendars and puzzles never end: a few do."""
    queue, found = [start], {}
    for address in queue:
        page = await player.get(address, follow_redirects=True)
        if address != start:
            if having(page, "data-status") or having(page, "data-phase"):
                continue
            found[address] = page
        for link in having(page, "href"):
            if link.get("rel") in ("canonical", "alternate"):
                continue
            target = urljoin(address, link["href"]).partition("#")[0]
            deals = re.search(r"/(new|daily)\b|step=|puzzles(/|\?from)", target)
            deals = deals or "month=" in address
            if target not in queue and not deals and not target.startswith(NO_PAGE):
                queue.append(target)
    return found


@pytest.mark.parametrize("place", ["/monte-carlo/48213", "/nestor/7", "table"])
async def test_play_leads_back_from_every_page_that_links_reach(me, place):
    await me.play(*LOSSES[0])
    await me.move("/thirteens/1", "KD")
    if place == "table":
        place = (await me.post("/spanish-monte/tables")).headers["location"]
    pages = await side_pages(me, place)
    assert {"/games", "/privacy", "/history", "/record", "/thirteens/rules"} <= {
        urlsplit(address).path for address in pages
    }
    for address, page in pages.items():
        ways = re.findall(r'href="([^"]+)"(?:>Play<| aria-label="Back to your game")', page.text)
        assert list(map(html.unescape, ways)) == [place], address


async def test_a_game_s_own_links_lead_to_the_deal_that_was_left(me):
    for page in ("/games", "/monte-carlo/rules", "/stats"):
        links = [a["href"] for a in having(await me.get(f"{page}?back=/monte-carlo/1"), "href")]
        assert links.count("/monte-carlo/1") == 2
        assert not {"/", "/monte-carlo"} & set(links)


async def test_a_mistyped_deal_number_keeps_the_way_back(me):
    form = [field for field in having(await me.get("/nestor/7"), "name") if field["name"] == "back"]
    page = await me.get("/go", params={"deal": "abc", "back": form[0]["value"]})
    assert 'href="/nestor/7">Play<' in page.text


@pytest.mark.parametrize("back", ["//example.org", "https://example.org", '/"><b>', "/\\example"])
async def test_the_way_back_never_leaves_the_site(me, back):
    assert 'href="/">Play<' in (await me.get("/games", params={"back": back})).text
