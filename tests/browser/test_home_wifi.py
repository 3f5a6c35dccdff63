"""The host's screen on 127.0.0.1, and a phone on plain http under another name."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LEAN, QUIET, find_chromium
from tests.browser.playing import SIZES, click_move, expect_board, store_moves
from tests.lines import WINS
from tests.servers import Server

DEAL, LINE = WINS[0]
NAME = "laptop.test"
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def chromium(chromium, playwright):
    names = f"--host-resolver-rules=MAP {NAME} 127.0.0.1"
    args = [*QUIET, *LEAN, names, "--no-proxy-server"]
    with playwright.chromium.launch(executable_path=find_chromium(playwright), args=args) as it:
        yield it


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('home') / 'monte.db'}"
    with Server(url, host="0.0.0.0", network_address=NAME) as server:
        yield server


def copied(page):
    expect(page.get_by_text("copied").first).to_be_attached()
    return page.evaluate("navigator.clipboard.readText()").split()[-1]


def test_a_phone_plays_the_host_s_challenge_and_shares_it(new_page, server):
    home = f"http://{NAME}:{server.port}"
    host = new_page(permissions=["clipboard-read", "clipboard-write"])
    store_moves(host, DEAL, LINE)
    challenge = host.request.post(f"/monte-carlo/{DEAL}/challenge").url.replace(server.url, home)
    for path, link in (
        ("/history", f"{home}/monte-carlo/{DEAL}"),
        (f"/monte-carlo/{DEAL}", challenge),
    ):
        host.goto(path)
        host.locator("[data-link]").dispatch_event("click")
        assert copied(host) == link

    phone = new_page(SIZES[0], has_touch=True, is_mobile=True, service_workers="allow")
    phone.goto(challenge)
    lacks = "['serviceWorker', 'clipboard', 'share', 'locks'].every((it) => !(it in navigator))"
    assert phone.evaluate(lacks)
    phone.fill("#challenger", "Bo")
    phone.keyboard.press("Enter")
    expect_board(phone, "version", 0)
    for version, move in enumerate(LINE, 1):
        click_move(phone, move)
        expect_board(phone, "version", version)
    expect_board(phone, "status", "won")
    expect(phone.locator("#ending h3")).to_contain_text("of 2")

    phone.locator("#ending [data-link]").dispatch_event("click")
    expect(phone.locator("#share-link")).to_be_visible()
    expect(phone.locator("#share-link")).to_have_value(challenge)
    phone.click("[data-share=plain]")
    expect(phone.locator("#share-link")).to_have_value(f"{home}/monte-carlo/{DEAL}")


def test_a_phone_sits_at_the_host_s_table(new_page, server):
    host, phone = new_page(), new_page(SIZES[0])
    host.goto(host.request.post("/spanish-monte/tables", form={"name": "Ana"}).url)
    phone.goto(host.input_value("#share-link"))
    assert phone.url.startswith(f"http://{NAME}:{server.port}/")
    phone.fill("#name", "Bo")
    phone.click("#sit")
    expect(host.locator("#seats .name")).to_have_text(["You", "Bo"])
    expect(phone.locator("#seats .name")).to_have_text(["Ana", "You"])
