"""The longest piles that the games that build can have, on each screen."""

from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from app.engine.cards import PACK, RANKS
from app.engine.games.freecell import FreeCell
from app.engine.games.klondike import Klondike
from app.engine.games.la_belle_lucie import LaBelleLucie
from app.engine.games.spider import SpiderFour
from tests.browser.playing import SIZES, faults, misfits, violations
from tests.servers import Server

# Each card's rank and suit lie in the top 45 hundredths of a picture that is a card wide.
UNREADABLE = """() => [...document.querySelectorAll("[data-card]")].filter((card) => {
    const {x, y} = card.firstElementChild.getBoundingClientRect();
    const picture = getComputedStyle(card.firstElementChild, "::before");
    const [width, sideways] = [parseFloat(picture.width), /side/.test(picture.borderImageSource)];
    const corners = [[0.1, 0.08], [0.36, 0.4], sideways ? [0.38, 0.82] : [0.93, 0.4]];
    const felt = document.getElementById("felt").getBoundingClientRect();
    const shows = ([dx, dy]) => document.elementFromPoint(x + dx * width, y + dy * width) === card;
    return width < 28 || card.getBoundingClientRect().bottom > felt.bottom + 1
        || !corners.every(shows);
}).map((card) => card.dataset.card)"""


def nineteen_cards(rules, _number):
    run = tuple(rank + "SH"[index % 2] for index, rank in enumerate(reversed(RANKS)))
    rest = iter(card for card in reversed(PACK) if card not in run)
    down = tuple(tuple(next(rest) for _ in range(n)) for n in range(7))
    up = (*((next(rest),) for _ in range(6)), run)
    waste = tuple(next(rest) for _ in range(3))
    columns = [under + over for under, over in zip(down, up, strict=True)]
    face_down = [pile for pile in range(7) for _ in range(pile)]
    return rules.table_of([*columns, waste, *[()] * 4, rest], face_down)


def fan_of_fifteen(rules, _number):
    run = tuple(rank + "H" for rank in reversed(RANKS))
    rest = iter(card for card in reversed(PACK) if card not in run)
    sizes = (2, *[3] * 6, *[1] * 5, 3, 3, 3, 3, 1, 1)  # its tier is fans 0, 6 and 12
    first, *others = (tuple(next(rest) for _ in range(size)) for size in sizes)
    return rules.table_of([first + run, *others, *[()] * 4])


def nineteen_open_cards(rules, _number):
    run = tuple(rank + "SH"[index % 2] for index, rank in enumerate(reversed(RANKS)))
    rest = [card for card in reversed(PACK) if card not in run]
    columns = [(*rest[:6], *run), *(rest[6 + n :: 7] for n in range(7))]
    return rules.table_of([*columns, *[()] * 8])


# By deal: the face-up cards of a column of thirty. In the second, no buried card is in a run.
SPIDER_COLUMNS = {
    1: "KS QS JS TS 9S 8S 7H 6H 5H 4H 3C JD TD 9D 8D 7D 2C 9C QH JH TH 9H 8H 7H 6H",
    2: "KS QD JS TH 9C 8S 7D 6C 5S 4D 3C 2S 9D QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH",
}


def column_of_thirty(rules, number):
    """Column 3 is the long one, and column 4 is empty, so that each card of its run can move."""
    face_up = SPIDER_COLUMNS[number].split()
    rest = sorted((Counter(rules.pack) - Counter(face_up)).elements())
    Random(0).shuffle(rest)
    others = [rest[5 + n : 69 : 8] for n in range(8)]
    columns = [*others[:3], [*rest[:5], *face_up], (), *others[3:]]
    return rules.table_of([*columns, rest[69:]], [n for n in range(10) if n != 4] * 5)


def deal_long_piles():
    Klondike.deal, LaBelleLucie.deal = nineteen_cards, fan_of_fifteen
    FreeCell.deal, SpiderFour.deal = nineteen_open_cards, column_of_thirty


@pytest.fixture(scope="module")
def long_piles(tmp_path_factory):
    before = "from tests.browser.test_long_piles import deal_long_piles\ndeal_long_piles()\n"
    url = f"sqlite:///{tmp_path_factory.mktemp('long') / 'monte.db'}"
    with Server(url, before=before) as server:
        yield server.url


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["klondike-3", "la-belle-lucie"])
def test_the_longest_pile_fits_and_can_be_read(new_page, long_piles, slug):
    page = new_page(base_url=long_piles, locale="es")
    page.goto(f"/{slug}/1")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert [fault for fault in misfits(page) if 'class="card"' not in fault] == []
        assert page.evaluate(UNREADABLE) == []
        assert faults(page) == []


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["klondike", "la-belle-lucie"])
def test_a_new_deal_has_full_size_cards_and_no_violations(page, slug):
    page.goto(f"/{slug}/1")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(UNREADABLE) == []
        assert page.locator(".spread > :last-child").first.bounding_box()["width"] >= 44
        assert violations(page) == []


# Each card that is not closed up inside a run, with the height of what shows of it.
STRIPS = """(pile) => [...pile.querySelectorAll("[data-card]:not([data-inside][data-covered])")]
    .map((card) => card.getBoundingClientRect().height)"""


@pytest.mark.slow
@pytest.mark.parametrize(("path", "pile"), [("/freecell/1", 0), ("/spider-4/1", 3)])
def test_a_long_column_closes_up_and_the_rest_of_it_can_be_read(new_page, long_piles, path, pile):
    page = new_page(base_url=long_piles)
    page.goto(path)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert "the page scrolls" not in misfits(page)
        column, last = page.locator(f"#pile{pile}"), page.locator(f"#pile{pile} > :last-child")
        ends = [box["y"] + box["height"] for box in (last.bounding_box(), column.bounding_box())]
        assert ends[0] <= ends[1] + 0.5
        assert min(column.evaluate(STRIPS)) >= (15 if height > 360 else 10)


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
def test_a_finger_opens_a_thin_part_of_a_column_and_then_hits_its_card(new_page, long_piles, size):
    page = new_page(size, base_url=long_piles, has_touch=True)
    page.goto("/spider-4/2")
    seven = page.locator('#pile3 [data-card="7H"]')
    assert seven.bounding_box()["height"] < 20
    seven.tap()
    assert seven.bounding_box()["height"] >= 28
    assert page.locator("#pile3 .card").count() == 30
    assert "the page scrolls" not in misfits(page)
    seven.tap()
    expect(page.locator("#pile3 > :last-child")).to_have_attribute("data-card", "8H")
    expect(page.locator("[data-ui-open]")).to_have_count(0)


def test_spider_deals_no_row_onto_an_empty_column(new_page, long_piles):
    page = new_page(base_url=long_piles)
    page.goto("/spider-4/1")
    page.click("#stock", force=True)
    expect(page.locator("#message")).to_have_text("Fill the empty column before you deal.")
