"""Games played with the server stopped come out as they would have online."""

import pytest

from tests.browser.conftest import QUIET, find_chromium
from tests.browser.playing import wait_in_page
from tests.servers import Server
from tests.ten_games import SEEDED, play_ten_games


class Chromium:
    """A browser with a profile on the disk, which can be closed and started again."""

    def __init__(self, playwright, profile, url):
        self._launch = lambda: playwright.chromium.launch_persistent_context(
            profile,
            executable_path=find_chromium(playwright),
            args=QUIET,  # a lean Chromium sometimes closes before it has written its cookies
            base_url=url,
            reduced_motion="reduce",
        )
        self.context, self.faults = None, []
        self.restart()

    def restart(self):
        if self.context:
            self.context.close()
        self.context = self._launch()
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.page = self.context.new_page()

    def open(self, path):
        self.page.goto(path, wait_until="commit")
        self.page.wait_for_selector("body:not(.blank)")

    def until(self, condition):
        wait_in_page(self.page, condition)

    def call(self, function, argument):
        return self.page.evaluate(function, argument)


@pytest.mark.slow
def test_ten_games_with_slips_reloads_and_a_closed_browser(playwright, chromium, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'monte.db'}", before=SEEDED) as server:
        browser = Chromium(playwright, tmp_path / "profile", server.url)
        try:
            play_ten_games(browser, server)
        finally:
            browser.context.close()
    assert browser.faults == []
