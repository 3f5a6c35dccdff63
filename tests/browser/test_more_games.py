import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from tests.browser.playing import (
    SIZES,
    add_latency,
    click_move,
    expect_board,
    misfits,
    store_moves,
    tap_at_full_speed,
    violations,
)
from tests.lines import WINS, eager_deals

both = pytest.mark.parametrize("slug", ["nestor", "simple-pairs"])


@pytest.mark.slow
@pytest.mark.lively
@both
def test_a_whole_game_at_full_speed(new_page, slug):
    ((deal, line),) = eager_deals(GAMES[slug], "won", 1)
    page = new_page(SIZES[0])
    page.goto(f"/{slug}/{deal}")
    add_latency(page, 60)
    tap_at_full_speed(page, line)
    expect_board(page, "status", "won")


@pytest.mark.sweep("simple-pairs")
@both
def test_a_move_without_javascript(new_page, slug):
    page = new_page(java_script_enabled=False)
    page.goto(f"/{slug}/1")
    click_move(page, GAMES[slug].moves(GAMES[slug].deal(1))[0])
    expect_board(page, "version", 1)


@pytest.mark.sweep("(740, 360)-nestor", "(360, 640)-simple-pairs")
@both
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_table_fits(new_page, slug, size):
    page = new_page(size)
    page.goto(f"/{slug}/1")
    assert misfits(page) == violations(page) == []


@pytest.mark.slow
def test_a_private_link_never_leaves_the_browser_in_an_address(new_page):
    phone, laptop = new_page(), new_page()
    deal, line = WINS[0]
    store_moves(laptop, deal, line)
    laptop.goto("/record")
    laptop.click("text=Show my private link")
    assert violations(laptop) == []
    link, sent = laptop.input_value("#private-link"), []
    phone.on("request", lambda request: sent.append(request.url + str(request.headers)))
    phone.goto(link)
    phone.click("text=Open my record")
    expect(phone.locator("[data-stat=wins]")).to_have_text("1")
    assert link.partition("#")[2] not in "".join(sent)
