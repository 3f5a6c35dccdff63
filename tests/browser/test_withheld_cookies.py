"""A browser that withholds its cookies now and then, as some on iOS do."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_board, showing, store_moves, stored_log

DEAL = "/monte-carlo/1"
PAIRS = ["7C-7H", "5H-5S", "QC-QD"]


def withhold(proxy, matches, times):
    """Returns a list of the requests that have gone without cookies."""
    stripped = []

    def handle(request, forward):
        if matches(request) and len(stripped) < times:
            del request.headers["cookie"]
            stripped.append(request.path)
        return forward()

    proxy.handle = handle
    return stripped


@pytest.fixture
def page(new_page, proxy):
    page = new_page(base_url=proxy.url, service_workers="block")
    store_moves(page, 1, PAIRS[:1])
    return page


def test_a_page_that_came_without_them_is_replaced_by_the_player_s_own(page, proxy):
    stripped = withhold(proxy, lambda request: request.path == DEAL, times=1)
    page.goto(DEAL, wait_until="commit")
    expect_board(page, "version", 1)
    assert stripped == [DEAL]


@pytest.mark.slow
def test_moves_that_went_without_them_are_sent_again(page, proxy):
    page.goto(DEAL)
    stripped = withhold(proxy, lambda request: request.command == "POST", times=5)
    for move in (*PAIRS[1:], "stock"):
        click_move(page, move)
    expect(page.locator("#connection")).to_contain_text("needs cookies")
    expect_board(page, "version", 4)
    assert (stored_log(page, 1), len(stripped)) == ([*PAIRS, "stock"], 5)
    assert len(page.context.cookies()) == 2


def test_a_refresh_without_them_leaves_the_board_alone(page, proxy):
    page.goto(DEAL)
    withhold(proxy, lambda request: request.path == DEAL, times=1)
    with page.expect_event("requestfinished", lambda request: request.url.endswith(DEAL)):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    click_move(page, PAIRS[1])
    expect_board(page, "version", 2)
    expect(showing(page)).to_have_count(21)
    expect(page.locator("#message")).to_be_empty()


def test_moves_wait_while_only_a_newer_token_is_sent(page, proxy):
    page.goto(DEAL)
    own = [cookie["value"] for cookie in page.context.cookies()]
    page.route("**/moves", lambda route: route.abort())
    for move in PAIRS[1:]:
        click_move(page, move)

    def without_the_own_token(request, forward):
        cookies = request.headers.get("cookie", "").split("; ")
        del request.headers["cookie"]
        request.headers["cookie"] = "; ".join(it for it in cookies if it[-43:] not in own)
        return forward()

    proxy.handle = without_the_own_token
    page.goto("/stats")
    page.unroute("**/moves")
    expect(page.locator("#connection")).to_contain_text("Your unsaved moves are kept")
    proxy.handle = proxy.faithfully
    page.goto(DEAL)
    expect_board(page, "version", 3)
    assert stored_log(page, 1) == PAIRS
