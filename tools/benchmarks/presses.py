"""From a press to its first frame, on a slow phone, against a button that only changes a class.

It plays a whole game of each solitaire in Chromium, with the CPU slowed four times and motion on.
Every tenth move is undone and redone, and so is every redeal and consolidation.
"""

from statistics import quantiles

from playwright.sync_api import sync_playwright

from app.engine.catalogue import GAMES
from app.engine.moves import cards_of
from tests.browser.conftest import QUIET, find_chromium
from tests.browser.piles import reach, tap
from tests.browser.playing import click_move
from tests.building_lines import greedy_deal, until_finish
from tests.lines import BUILDING_GAMES, eager_deals
from tests.servers import Server
from tools.benchmarks.report import report

SLOWDOWN = 4
PLAIN_PRESSES = 60

# A message that is posted from a frame's callback is handled once that frame has been painted.
TIME_EACH_PRESS = """() => {
    window.delays = [];
    addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => delays.push(performance.now() - timeStamp);
        port2.postMessage("");
    }), { capture: true });
}"""
ADD_PLAIN_BUTTON = """() => {
    const button = document.createElement("button");
    Object.assign(button, { id: "plain", textContent: "A" });
    Object.assign(button.style, { position: "fixed", top: 0, zIndex: 9 });
    button.onclick = () => button.classList.toggle("button");
    document.body.append(button);
}"""
AT_REST = """async () => {
    const flights = document.getAnimations().filter((it) => !(it instanceof CSSAnimation));
    await Promise.allSettled(flights.map((it) => it.finished));
}"""


def actions_in(slug):
    """A deal, and what is pressed in order to win it."""
    if slug in BUILDING_GAMES:
        deal, line = greedy_deal(slug, "won")
        line = [*until_finish(slug, deal, line), "finish"]
    else:
        ((deal, line),) = eager_deals(GAMES[slug], "won", 1)
    actions, is_rare = [], GAMES[slug].stock.kind != "draw"
    for number, move in enumerate(line, 1):
        is_undone = number < len(line) and (number % 10 == 0 or (move == "stock" and is_rare))
        actions += [move, "undo", "redo"] if is_undone else [move]
    return deal, actions


def slowest_twentieth(page):
    return quantiles(page.evaluate("delays.splice(0)"), n=20)[-1]


def measure(page, slug):
    deal, actions = actions_in(slug)
    page.goto(f"/{slug}/{deal}")
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    session.send("Performance.enable")

    def layouts():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return int(next(it["value"] for it in metrics if it["name"] == "LayoutCount"))

    page.evaluate(TIME_EACH_PRESS)
    page.evaluate(ADD_PLAIN_BUTTON)
    for _ in range(PLAIN_PRESSES):
        page.click("#plain")
    plain, most_layouts = slowest_twentieth(page), 0
    for version, action in enumerate(actions, 1):
        before = layouts()
        (click_move if cards_of(action) and action != "finish" else tap)(page, action)
        reach(page, version)
        most_layouts = max(most_layouts, layouts() - before)
        if version < len(actions):
            page.evaluate(AT_REST)
    ours = slowest_twentieth(page)
    report(f"{slug}: {ours:.0f} ms against {plain:.0f} ms", ours / plain, "×", at_most=3)
    report(f"{slug}: most layouts for an action and its reply", most_layouts, at_most=10)


def run(folder):
    with Server(f"sqlite:///{folder}/presses.db") as server, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        for slug in GAMES:
            phone = chromium.new_context(
                base_url=server.url, viewport={"width": 360, "height": 640}
            )
            measure(phone.new_page(), slug)
            phone.close()
