"""How soon a table is ready on a 150 ms, 1.6 Mbit/s line, against a bare page on the same line.

A table is ready once its script has taken over the cards, and their faces have come.
Whether anything waits for the network is seen on a line of two seconds, in round trips.
"""

import asyncio
import gzip
import time
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET, find_chromium
from tests.browser.piles import reach
from tests.browser.playing import stock_up, wait_in_page
from tools.benchmarks.load import Player, moves_beside, ready_server
from tools.benchmarks.report import report
from tools.benchmarks.slow_line import slow_line

RUNS = 5
NOTE_WHEN_READY = """addEventListener("load", () => (window.loadedAt = Date.now()));
(function look() {
    const pack = document.querySelector("link[as=image]")?.href;
    const hasFaces = pack && performance.getEntriesByName(pack).length > 0;
    if (hasFaces && document.querySelector("#cards [tabindex]")) window.readyAt = Date.now();
    else requestAnimationFrame(look);
})()"""


def seconds_until(page, moment, action):
    """From an action to that moment in the page that it leads to."""
    began = time.time()
    with page.expect_navigation():
        action()
    wait_in_page(page, f"window.{moment}")
    return page.evaluate(f"window.{moment}") / 1000 - began


def visit(page, path, moment="readyAt"):
    return seconds_until(page, moment, lambda: page.goto(path, wait_until="commit"))


def new_page(chromium, url):
    phone = chromium.new_context(base_url=url, viewport={"width": 360, "height": 640})
    phone.add_init_script(NOTE_WHEN_READY)
    return phone.new_page()


def first_visits(chromium, url):
    def once(path, moment):
        page = new_page(chromium, url)
        seconds = visit(page, path, moment)
        page.context.close()
        return seconds

    runs = [(once("/healthz", "loadedAt"), once("/", "readyAt")) for _ in range(RUNS)]
    bare, ours = map(median, zip(*runs, strict=True))
    report(f"a first visit: {ours:.2f} s against {bare:.2f} s", ours / bare, "×", at_most=5)


def later_visits(chromium, url, round_trip):
    page = new_page(chromium, url)
    stock_up(page, "/monte-carlo/1")
    tabs = [page.context.new_page() for _ in range(RUNS)]
    later = median(visit(tab, "/") for tab in tabs)
    report(f"a later visit: {later:.2f} s", later / round_trip, " round trips", below=0.5)
    deal = median(
        seconds_until(tab, "readyAt", lambda tab=tab: tab.click("#new-deal button")) for tab in tabs
    )
    report(f"New deal: {deal:.2f} s", deal / round_trip, " round trips", below=0.5)
    page.context.close()


def quick_turns(chromium, url, round_trip):
    page = new_page(chromium, url)
    page.goto("/klondike/1")
    last_at = page.evaluate(
        """async () => {
            for (let turn = 0; turn < 60; turn++) {
                await new Promise((go) => setTimeout(go, 50));
                document.getElementById("stock").click();
            }
            return Date.now();
        }"""
    )
    reach(page, 60)
    trips = (time.time() - last_at / 1000) / round_trip
    report("60 quick turns on a 300 ms line are confirmed after", trips, " round trips", at_most=3)
    page.context.close()


async def ask_for_spares(port):
    """Six newcomers at a time stock up on hard deals, for ten seconds. Returns how many came."""

    async def newcomers(until):
        deals = 0
        while time.monotonic() < until:
            async with Player(port) as player:
                await player.request("GET", "/klondike/spares?level=hard")
                deals += gzip.decompress(player.body).count(b'"path"')
        return deals

    return sum(await asyncio.gather(*(newcomers(time.monotonic() + 10) for _ in range(6))))


def moves_beside_spares(server):
    alone, beside, deals = moves_beside(server.port, ask_for_spares)
    ratio = median(beside) / median(alone)
    report(f"the median move while {deals} spare deals are found", ratio, "×", at_most=1.5)


def run(folder):
    with ready_server(f"sqlite:///{folder}/spares.db") as server:
        moves_beside_spares(server)
    with ready_server(f"sqlite:///{folder}/visits.db") as server, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        with slow_line(server, 0.15) as url:
            first_visits(chromium, url)
        with slow_line(server, 2) as url:
            later_visits(chromium, url, 2)
        with slow_line(server, 0.3) as url:
            quick_turns(chromium, url, 0.3)
