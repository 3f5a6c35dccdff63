"""Playing in a browser page."""

from pathlib import Path
from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=15_000)

SIZES = [(360, 640), (1366, 768), (740, 360)]
LOOKING = (Path(__file__).parent / "looking.js").read_text(encoding="utf-8").split("\n", 1)[1]


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def showing(page):
    return page.locator("[data-card]:visible")


def click_move(page, move):
    if move in ("stock", "undo", "redo"):
        page.click(f'[data-move="{move}"]')
    else:
        for name in move.split("-"):
            card(page, name).click()


def expect_board(page, name, value):
    expect(page.locator("#board")).to_have_attribute(f"data-{name}", str(value))


def tap_at_full_speed(page, line):
    """Taps each card in the first frame that shows it, and never waits for the server."""
    page.evaluate(
        """async (line) => {
            for (const name of line.flatMap((move) => move.split("-"))) {
                const find = () => document.querySelector(
                    `[data-move="${name}"], [data-card="${name}"]`);
                while (!find()) await new Promise(requestAnimationFrame);
                const box = find().getBoundingClientRect();
                const at = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
                at.closest("button").click();
            }
        }""",
        line,
    )


def add_latency(page, milliseconds):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    session.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **speeds}
    )


def violations(page):
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {Axe().axe_script}\n}}")
    # Describing every element that passes, and sending that back, costs more than the checks.
    return page.evaluate(
        """async () => {
            const rules = {"target-size": {enabled: true}};
            const {violations} = await axe.run({rules, resultTypes: ["violations"]});
            return violations.map(({id, nodes}) => [id, nodes.map(({html}) => html)]);
        }"""
    )


def misfits(page):
    """Scrolling, and buttons that are off the screen or under 44 pixels.

    A card that shows only its top, under the next in its pile, needs 24 pixels of height. Where
    the columns fill the screen from side to side, as ten do on a phone, each gets its share.
    """
    page.wait_for_load_state()
    return page.evaluate(
        """() => {
            const root = document.documentElement;
            const scrolls = root.scrollHeight > innerHeight || root.scrollWidth > innerWidth;
            const bad = [...document.querySelectorAll("button, .button")].filter((button) => {
                const box = button.getBoundingClientRect();
                const height = button.matches(".stack > .card:has(+ .card)") ? 23.99 : 43.99;
                const columns = getComputedStyle(button).getPropertyValue("--columns") || 1;
                const width = Math.min(44, (innerWidth - 8) / columns) - 0.02;
                return button.checkVisibility() && (
                    box.width < width || box.height < height || Math.min(box.x, box.y) < 0
                    || box.right > innerWidth + 0.01 || box.bottom > innerHeight + 0.01);
            });
            return [...(scrolls ? ["the page scrolls"] : []), ...bad.map((b) => b.outerHTML)];
        }"""
    )


def faults(page):
    """Controls that can't be hit, and text that is tiny, overlaps or spills."""
    page.wait_for_load_state()  # an element can be there before its style sheet
    return page.evaluate(LOOKING)


def store_moves(page, deal, line, game="monte-carlo"):
    """Plays moves behind the page's back. The last is followed to the page that shows it."""
    path, moves = f"/{game}/{deal}/moves", list(line)
    headers = {"content-type": "application/x-www-form-urlencoded"}
    for form in in_batches(moves[:-1]):
        assert page.request.post(path, data=form, headers=headers, max_redirects=0).status == 303
    for move in moves[-1:]:
        assert page.request.post(path, form={"move": move}).ok


def in_batches(moves):
    """Forms that play those moves, each within the limit on a request's size."""
    starts = range(0, len(moves), 100)
    return [urlencode({"move": moves[start : start + 100]}, doseq=True) for start in starts]


def start_and_end(page, deal, line, game="monte-carlo", *, each):
    """Yields the version and the move for a line's first and last moves, and stores the others."""
    yield from enumerate(line[:each], 1)
    store_moves(page, deal, line[each:-each], game)
    page.goto(f"/{game}/{deal}")
    yield from enumerate(line[-each:], len(line) - each + 1)


def stored_log(page, deal):
    games = page.request.get("/record/monte.json").json()["games"]
    return next((game["log"] for game in games if game["deal"] == str(deal)), [])


def wait_in_page(page, condition):
    """Until an expression, which may await, is true. Playwright's own wait breaks the policy."""
    assert page.evaluate(
        f"""async () => {{
            for (const end = Date.now() + 120_000; Date.now() < end; ) {{
                if ({condition}) return true;
                await new Promise((go) => setTimeout(go, 50));
            }}
        }}"""
    ), condition


def wait_for_offline_page(page, language):
    """Until that is the one that the service worker would show."""
    kept = "(await caches.match('/offline', {ignoreVary: true}))"
    wait_in_page(page, f"{kept}?.headers.get('content-language') === '{language}'")


# Wait for this on a browser's first page. WebKit finishes installing the worker only once the page
# that asked for it has answered, which a page that was left can't do while it is kept for Back.
HAS_WORKER = "!!navigator.serviceWorker.controller"


def is_stocked(slug):
    """An expression that is true once that game can be played with no signal."""
    spares = f"Object.keys(localStorage).filter((key) => key.startsWith('spare:/{slug}/'))"
    return f"{HAS_WORKER} && {spares}.length > 20"


def stock_up(page, path):
    page.goto(path)
    wait_in_page(page, is_stocked(path.split("/")[1]))


def leave_waiting(page, path, actions, version):
    """Puts actions in the browser's store, as release 2.0 kept them, and with any slips left in."""
    page.goto("/robots.txt")
    page.evaluate(
        """([path, actions, first]) => actions.forEach((action, number) => {
            const id = path + number;
            const move = {id, path, action, version: first + number, follows: number > 0};
            localStorage.setItem(`move:${id}`, JSON.stringify({...move, madeAt: Date.now()}));
        })""",
        [path, actions, version],
    )
