import pytest
from playwright.sync_api import expect

from tests.browser.playing import card, click_move, expect_board, start_and_end
from tests.lines import LOSSES, WINS


@pytest.mark.sweep("game0-You won!-True")
@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize(("game", "heading"), [(WINS[0], "You won!"), (LOSSES[0], "No moves left")])
def test_a_whole_game(new_page, script, game, heading):
    deal, line = game
    page = new_page((360, 640), java_script_enabled=script, reduced_motion="reduce")
    page.goto(f"/monte-carlo/{deal}")
    is_won = game is WINS[0]
    for version, move in enumerate(line, 1) if is_won else start_and_end(page, deal, line, each=2):
        click_move(page, move)
        expect_board(page, "version", version)
    expect(page.locator("#ending h2")).to_have_text(heading)
    expect(page.locator("#figures")).to_contain_text("1 played")
    page.click("#ending summary")
    page.click("#ending >> text=New deal")
    expect_board(page, "version", 0)


def test_the_first_card_needs_no_request(page):
    page.goto("/monte-carlo/1", wait_until="networkidle")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    card(page, "7H").click()
    expect(card(page, "7H")).to_have_attribute("aria-pressed", "true")
    card(page, "7C").click()
    expect_board(page, "version", 1)
    assert [url.rsplit("/", 1)[1] for url in requests if "/static/" not in url] == ["moves"]


@pytest.mark.slow
def test_a_restarted_server_resumes_the_position(page, server):
    page.goto("/monte-carlo/1")
    click_move(page, "7H-7C")
    expect_board(page, "version", 1)
    server.kill()
    server.start()
    page.goto("/")
    expect(page.locator("[data-card]")).to_have_count(23)


def test_new_deal_asks_first(page):
    page.goto("/monte-carlo/1")
    click_move(page, "7H-7C")
    page.click("#new-deal button")
    page.click("#give-up >> text=Keep playing")
    page.click("#new-deal button")
    page.click("text=Give up and deal")
    expect(page.locator("#figures")).to_contain_text("1 played")


def test_share_copies_the_link(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/weddings/#48,213")
    page.wait_for_url("**/monte-carlo/48213")
    page.click("header [popovertarget=sharing]")
    page.click("#sharing [data-share]")
    expect(page.locator("#connection")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{server.url}/monte-carlo/48213"
