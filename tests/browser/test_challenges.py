"""A challenge between two browsers, and what the table shows of a result."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import SIZES, click_move, expect_board, misfits, store_moves
from tests.browser.tours import each_look
from tests.lines import WINS

DEAL, LINE = WINS[0]


@pytest.mark.slow
@pytest.mark.lively
def test_from_a_challenge_to_its_rematch(new_page):
    ana, bo = new_page(SIZES[0]), new_page(SIZES[0])
    store_moves(ana, DEAL, LINE)
    ana.goto(f"/monte-carlo/{DEAL}")
    ana.click("#ending summary")
    ana.click("#ending >> text=Challenge a friend")
    ana.fill("#challenger", "Ana")
    ana.keyboard.press("Enter")
    bo.goto(ana.input_value("#invitation #share-link"))
    bo.fill("#challenger", "Bo")

    ana.request.post(f"{ana.url}/rename", form={"name": "Annie"})
    expect(bo.locator("#target")).to_contain_text("To beat, from Annie")
    expect(bo.locator("#challenger")).to_be_focused()
    bo.keyboard.press("Enter")
    expect(bo.locator("#rival")).to_contain_text("Cleared, no hints")
    assert misfits(bo) == []
    store_moves(bo, DEAL, [LINE[0], "undo", *LINE[:-1]])
    bo.reload()
    expect_board(bo, "version", len(LINE) + 1)
    click_move(bo, LINE[-1])
    expect(bo.locator("#ending h3")).to_have_text("Annie won this round. You are 2nd of 2.")
    expect(bo.locator("#ending h2")).to_have_text("Board cleared!")
    expect(bo.locator("#rival")).to_contain_text("2nd of 2")
    expect(ana.locator("[data-rank='2']")).to_contain_text("Bo")

    cy = new_page()
    store_moves(cy, DEAL, LINE)
    cy.request.post(f"{ana.url}/join")
    expect(bo.locator("#ending h3")).to_contain_text("share first place. You are 3rd of 3.")

    bo.click("#ending >> text=Rematch")
    expect(bo.locator("#leaders")).to_contain_text("Annie 1")
    ana.reload()
    ana.goto("/thirteens/1")
    for width, height in SIZES:
        ana.set_viewport_size({"width": width, "height": height})
        assert misfits(ana) == []
    ana.click("text=rematch is waiting")
    expect(ana.locator("[aria-current=page]")).to_have_text("Round 2")


@pytest.mark.slow
def test_an_open_table_hears_of_a_result_to_beat_and_of_being_removed(new_page, page):
    maker = new_page()
    link = maker.request.post(f"/monte-carlo/{DEAL}/challenge", form={"name": "Ana"}).url
    page.goto(page.request.post(f"{link}/join").url)
    expect(page.locator("#rival")).to_contain_text("Nobody has finished")
    store_moves(maker, DEAL, LINE)
    expect(page.locator("#rival")).to_contain_text("To beat, from Ana")

    store_moves(page, DEAL, LINE)
    page.reload()
    expect(page.locator("#rivals")).to_contain_text("joint 1st")
    maker.request.post(f"{link}/remove", form={"player": "2"})
    expect(page.locator("#rivals, #rival")).to_have_count(0)
    expect(page.locator("#ending h2")).to_have_text("You won!")


def test_with_big_text_a_phone_shows_the_controls_and_a_refusal_and_a_laptop_its_links(page):
    link = page.request.post("/monte-carlo/1/challenge").url
    page.goto(page.request.post(f"{link}/join").url)
    click_move(page, "JD-2D")
    for _ in each_look(page, [(SIZES[0], 24)]):
        for part in ("#stock", "[data-action=hint]", "#message.refused"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for _ in each_look(page, [(SIZES[1], 24)]):
        expect(page.locator("header a:not(.brand):visible", has_text="Games")).to_be_in_viewport()
        assert misfits(page) == []


def test_the_cards_left_and_the_clock_keep_up_without_the_server(page):
    page.request.post("/preferences", form={"clock": "on"})
    page.clock.install()
    page.goto(f"/monte-carlo/{DEAL}")
    page.clock.fast_forward(30_000)
    expect(page.locator("#clock")).to_have_text("0:00")
    click_move(page, LINE[0])
    expect_board(page, "version", 1)
    page.context.set_offline(True)
    page.clock.fast_forward(600_000)
    expect(page.locator("#clock")).to_have_text("2:00")
    click_move(page, LINE[1])
    expect(page.locator("#cards-left")).to_have_text("48 cards left")
    page.click("#peek")
    expect(page.locator("#cards-left")).to_have_text("48 cards left")
    page.clock.fast_forward(600_000)
    expect(page.locator("#clock")).to_have_text("4:00")


def test_a_phone_starts_calm_and_a_laptop_has_its_links_in_view(new_page, page):
    phone = new_page(SIZES[0], has_touch=True, is_mobile=True)
    phone.goto("/monte-carlo/987654321")
    assert "987654321" not in phone.inner_text("body")
    expect(phone.locator(".goal")).to_be_in_viewport()
    phone.click("header [popovertarget=menu]")
    expect(phone.locator("#menu >> text=Today's deals")).to_be_visible()
    expect(phone.locator("#menu >> text=Keyboard")).to_be_hidden()
    page.goto("/monte-carlo/1")
    for name in ("Today's deal", "Games", "How to play"):
        expect(page.locator("header a:not(.brand):visible", has_text=name)).to_be_in_viewport()
