"""From a press to its first frame, on a slow phone, against a button that only changes a class.

It plays whole games of each solitaire in Chromium, with the CPU slowed four times and motion on.
Every tenth move is undone and redone, and so is every redeal.
The plain button is pressed between the moves, so that both meet the same noise.
"""

from statistics import quantiles

from playwright.sync_api import sync_playwright

from app.engine.catalogue import GAMES
from app.engine.moves import cards_of, ends
from tests.browser.conftest import QUIET, find_chromium
from tests.browser.piles import named, reach, target
from tests.browser.playing import card
from tests.building_lines import greedy_deal, until_finish
from tests.classic_lines import ONE_OF_EACH, winning_line
from tests.lines import BUILDING_GAMES, PAIRING_GAMES, eager_deals
from tests.servers import Server
from tools.benchmarks.report import report

SLOWDOWN = 4

# A message that is posted from a frame's callback is handled once that frame has been painted.
TIME_EACH_PRESS = """() => {
    addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => console.log(performance.now() - timeStamp);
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


def wins_in(slug):
    """Deals, each with its winning moves. The games that pair are short, so there are three."""
    if slug in ONE_OF_EACH:
        return [winning_line(slug)]
    if slug not in BUILDING_GAMES:
        return eager_deals(GAMES[slug], "won", 3)
    deal, line = greedy_deal(slug, "won")
    return [(deal, [*until_finish(slug, deal, line), "finish"])]


def with_undoing(slug, line):
    for number, move in enumerate(line, 1):
        is_redeal = move == "stock" and GAMES[slug].stock.kind == "redeal"
        is_undone = number < len(line) and (number % 10 == 0 or is_redeal)
        yield from [move, "undo", "redo"] if is_undone else [move]


def press(page, element, onto=None):
    """Click an element, or drag it onto another. Return the milliseconds to the next frame.

    Playwright's own clicks run scripts in the page just then, which would be timed too.
    """
    boxes = [it.bounding_box() for it in (element, onto) if it]
    start, *end = [(box["x"] + box["width"] / 2, box["y"] + 6) for box in boxes]
    page.mouse.move(*start)
    page.mouse.down()
    if end:
        page.mouse.move(*end[0], steps=4)
    with page.expect_console_message() as delay:
        page.mouse.up()
    return float(delay.value.text)


def play(page, action):
    """Make an action as a player would. Return the delay of each press."""
    if action.islower():
        return [press(page, page.locator(f'[data-move="{action}"]'))]
    if ">" not in action:
        return [press(page, card(page, name)) for name in cards_of(action)]
    moving = named(page, ends(action)[0])
    is_best = moving.get_attribute("data-moves").split()[0] == action
    return [press(page, moving, onto=None if is_best else target(page, action))]


def slowest_twentieth(delays):
    return quantiles(delays, n=20)[-1]


def measure(page, slug):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def layouts():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return int(next(it["value"] for it in metrics if it["name"] == "LayoutCount"))

    ours, plain, most_layouts = [], [], 0
    page.request.post("/preferences", form={"open_cards_home": "off"})  # the lines name every move
    for deal, line in wins_in(slug):
        page.goto(f"/{slug}/{deal}")
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.evaluate(TIME_EACH_PRESS)
        page.evaluate(ADD_PLAIN_BUTTON)
        for version, action in enumerate(with_undoing(slug, line), 1):
            page.evaluate(AT_REST)
            plain.append(press(page, page.locator("#plain")))
            before = layouts()
            ours += play(page, action)
            reach(page, version)
            most_layouts = max(most_layouts, layouts() - before)
    ours, plain = slowest_twentieth(ours), slowest_twentieth(plain)
    report(f"{slug}: {ours:.0f} ms against {plain:.0f} ms", ours / plain, "×", at_most=3)
    report(f"{slug}: most layouts for an action and its reply", most_layouts, at_most=10)


def run(folder):
    with Server(f"sqlite:///{folder}/presses.db") as server, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        for slug in (*PAIRING_GAMES, *BUILDING_GAMES, *ONE_OF_EACH):
            phone = chromium.new_context(
                base_url=server.url, viewport={"width": 360, "height": 640}
            )
            measure(phone.new_page(), slug)
            phone.close()
