import pytest

from tests.markup import cards, words

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    "link",
    [
        "/Monte-Carlo/48213",
        "/monte-carlo/48213/",
        "/monte-carlo/48213.",
        "/monte-carlo/48213).",
        "/monte-carlo/48213/)",
        "/monte-carlo/48213?utm_source=chat&fbclid=x",
        "/monte-carlo/48213&utm_source=chat",
        "/monte-carlo/%2348,213",
        "/monte carlo/48 213",
        "/monte-carlo/0048213",
        "/monte-carlo/48213/moves",
        "/weddings/48213",
        "/Double-and-Quits/48213",
        "/good-neighbours/48213",
        "/go?deal=%2348,213",
        "/go?deal=example.org/monte-carlo/48213/review",
        "/go?game=thirteens&deal=https://example.org/weddings/48213?utm=1",
    ],
)
async def test_links_as_people_paste_them(me, link):
    page = await me.get(link, follow_redirects=True)
    assert (page.status_code, str(page.url)) == (200, "http://monte.test/monte-carlo/48213")


@pytest.mark.parametrize("deal", ["0", "abc", "1.5", "1/2", "1" + "0" * 21, "%00", "<script>"])
async def test_what_is_no_deal_gets_a_page_that_says_what_is(me, deal):
    for link in (f"/monte-carlo/{deal}", f"/go?deal={deal}"):
        page = await me.get(link)
        assert page.status_code == 404
        assert "from 1 to 100,000,000,000,000,000,000" in words(page)


@pytest.mark.both_databases
async def test_the_largest_deal_is_stored_whole(me):
    path = f"/thirteens/{10**20}"
    page = await me.get(path)
    await me.move(path, next(card for card in cards(page) if card[0] == "K"))
    assert (await me.get("/")).headers["location"] == path


async def test_an_unknown_game_lists_the_real_ones(me):
    page = await me.get("/yukon/1")
    assert page.status_code == 404
    assert 'href="/thirteens"' in page.text


@pytest.mark.parametrize(
    ("link", "path"),
    [
        ("/Monte-Carlo/Rules", "/monte-carlo/rules"),
        ("/monte-carlo/daily.", "/monte-carlo/daily"),
        ("/Spanish-Monte/Tables/ABCDEF", "/spanish-monte/tables/abcdef"),
        ("/go?deal=https://example.org/nestor/daily/2026-12-24", "/nestor/daily/2026-12-24"),
    ],
)
async def test_other_pages_as_people_type_them(me, link, path):
    assert (await me.get(link)).headers["location"] == path
