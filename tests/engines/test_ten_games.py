"""In WebKit too, games played with the server stopped come out as they would have online."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.engines.conftest import webkit
from tests.servers import Server
from tests.ten_games import SEEDED, play_ten_games


class WebKit:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        driver.set_script_timeout(120)

    def restart(self):
        """Closes the page. A driven WebKit has no profile on the disk, so it must itself go on."""
        old = self.driver.current_window_handle
        self.driver.switch_to.new_window("window")
        new = self.driver.current_window_handle
        self.driver.switch_to.window(old)
        self.driver.close()
        self.driver.switch_to.window(new)

    def open(self, path):
        self.driver.get("about:blank")
        self.driver.get(self.url + path)
        self.until("!!document.querySelector('body:not(.blank) main')")

    def until(self, condition):
        wait = WebDriverWait(self.driver, 90, poll_frequency=0.05)
        wait.until(lambda driver: driver.execute_script(f"return {condition}"), condition)

    def call(self, function, argument):
        script = f"({function})(arguments[0]).then(arguments[1], (e) => arguments[1](String(e)))"
        return self.driver.execute_async_script(script, argument)


@pytest.mark.xdist_group("ten games")
def test_ten_games_with_slips_reloads_and_a_closed_window(tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with webkit() as driver, Server(f"sqlite:///{tmp_path / 'monte.db'}", before=SEEDED) as server:
        play_ten_games(WebKit(driver, server.url), server)
