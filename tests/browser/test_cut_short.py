"""Half a page, fetched behind the one in view, is never drawn."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_board, showing, store_moves, wait_in_page
from tests.lines import LOSSES
from tests.proxy import HTML, SIGN_IN


@pytest.fixture
def page(new_page, proxy):
    return new_page(base_url=proxy.url, service_workers="block")


def cut_the_next_page(proxy, path, before):
    def handle(request, forward):
        status, headers, body = forward()
        if request.command == "GET" and request.path.partition("?")[0] == path:
            proxy.handle = proxy.faithfully
            body = body[: body.index(before)]
        return status, headers, body

    proxy.handle = handle


@pytest.mark.slow
def test_a_table_catches_up_after_a_page_that_ends_with_its_board(page, proxy):
    page.goto("/monte-carlo/1", wait_until="networkidle")
    store_moves(page, 1, ["7C-7H", "5H-5S"])
    cut_the_next_page(proxy, "/monte-carlo/1", before=b'<form id="moves"')
    for _ in range(2):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_board(page, "version", 2)
    page.context.set_offline(True)
    click_move(page, "undo")
    expect(showing(page)).to_have_count(23)


def test_a_review_keeps_its_controls(page, proxy):
    deal, line = LOSSES[0]
    store_moves(page, deal, line)
    page.goto(f"/monte-carlo/{deal}/review?step=0", wait_until="networkidle")
    cut_the_next_page(proxy, f"/monte-carlo/{deal}/review", before=b'<form id="steps"')
    page.click("#later")
    expect(page.locator("#caption")).to_contain_text("No connection")
    page.click("#later")
    expect(page.locator("#caption")).to_contain_text(f"Before move 3 of {len(line)}")


def test_no_part_is_taken_from_half_a_page(page, proxy):
    """This is how the record and the dailies bring themselves up to date."""
    fetch_main = """async () => {
        const script = document.querySelector("script[src$='page.js']");
        const { fetchPart } = await import(script.src);
        return (await fetchPart("/stats", "main"))?.tagName;
    }"""
    page.goto("/privacy", wait_until="networkidle")
    cut_the_next_page(proxy, "/stats", before=b"</main>")
    assert [page.evaluate(fetch_main) for _ in range(2)] == [None, "MAIN"]


FAULTS = {
    "cut short": lambda headers, body: (headers, body.partition(b'<ol id="standings"')[0]),
    "sign-in page": lambda *_: (HTML, SIGN_IN + b"</html>"),
    "no cookies": lambda _, body: ([*HTML, ("monte-device", "new")], body),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_standings_change_only_for_a_whole_page_of_the_player_s_own(page, proxy, fault):
    spoiling = [True]

    def spoil_changes(request, forward):
        if request.path.endswith("/events"):  # the proxy can't pass a stream on
            return 200, [("content-type", "text/event-stream")], b"data: <ol data-since=1></ol>\n\n"
        status, headers, body = forward()
        if "since=" in request.path and status == 200 and spoiling:
            headers, body = FAULTS[fault](headers, body)
        return status, headers, body

    link = page.request.post("/monte-carlo/1/challenge", form={"name": "Ana"}).url
    proxy.handle = spoil_changes
    page.goto(link)
    page.evaluate("""document.addEventListener("htmx:finally:request", ({ detail }) => {
        document.documentElement.dataset.fetched = detail.ctx.reply?.status;
    })""")
    expect(page.locator("html")).to_have_attribute("data-fetched", "204")
    page.request.post(f"{link}/rename", form={"name": "Annie"})
    expect(page.locator("html")).to_have_attribute("data-fetched", "200")
    expect(page.locator("#standings bdi")).to_have_text("Ana")
    spoiling.clear()
    expect(page.locator("#standings bdi")).to_have_text("Annie")


def test_hidden_standings_close_their_stream_and_catch_up_when_they_are_shown(new_page):
    page = new_page()
    page.add_init_script(
        "window.EventSource = class extends EventSource {"
        " constructor(address) { super(address); window.stream = this; } }"
    )
    link = page.request.post("/monte-carlo/1/challenge").url
    page.goto(link)
    wait_in_page(page, "window.stream?.readyState === EventSource.OPEN")
    change = "document.dispatchEvent(new Event('visibilitychange'))"
    hide = "Object.defineProperty(document, 'hidden', { value: true, configurable: true })"
    assert page.evaluate(f"{hide}, {change}, stream.readyState === EventSource.CLOSED")
    page.request.post(f"{link}/rename", form={"name": "Annie"})
    with page.expect_request("**/challenges/*since=*") as asked:
        page.evaluate(f"delete document.hidden, {change}")
    assert "monte-date" in asked.value.headers
    expect(page.locator("#standings bdi")).to_have_text("Annie")
