"""One device's results stay in the order of play, however long each request takes."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import leave_waiting, store_moves
from tests.lines import WINS
from tests.proxy import held_up


@pytest.mark.slow
def test_a_slow_request_does_not_change_the_order_of_one_device_s_results(new_page, proxy):
    page, (deal, line) = new_page(base_url=proxy.url, service_workers="block"), WINS[0]
    store_moves(page, 1, ["7C-7H"])
    store_moves(page, deal, line[:-1])
    leave_waiting(page, f"/monte-carlo/{deal}", line[-1:], version=len(line) - 1)
    leave_waiting(page, "/monte-carlo/1", ["resign"], version=1)

    # The delay is what is tested: the server dates the win that much later than it was made.
    proxy.handle = lambda request, forward: (
        held_up(forward, 2) if request.path.endswith("/moves") else forward()
    )
    page.goto("/stats")
    expect(page.locator("[data-stat=played]")).to_have_text("2")
    expect(page.locator("[data-stat=current-streak]")).to_have_text("0")
