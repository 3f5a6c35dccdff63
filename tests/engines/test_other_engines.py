"""A solitaire, a review and a coup in Safari's engine and in Firefox."""

import time

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.lines import LOSSES, WINS
from tests.proxy import Proxy

PARTS = "h1, button, .card, .shown, .seat, .notes, #ending, #tracker, #figures"
GOLD = (0xF2, 0xC4, 0x5F)


def test_a_game_is_won_with_an_undo_and_a_reload(tab):
    deal, line = WINS[0]
    tab.open(f"/monte-carlo/{deal}")
    actions = [*line[:3], "undo", "redo", *line[3:]]
    skipped = range(11, len(actions) - 3)
    for version, move in enumerate(actions, 1):
        if version == skipped[0]:
            tab.store_moves(f"/monte-carlo/{deal}", [actions[number - 1] for number in skipped])
        if version not in skipped:
            tab.play(move)
            tab.find(f'#board[data-version="{version}"]')
        if version in (3, skipped[-1]):
            tab.open_game("/", version)
    assert tab.find("#ending h2").get_property("textContent") == "You won!"
    tab.until("!document.querySelector('[data-ui-celebrating]')")
    tab.settle()
    assert tab.faults() == []


def test_a_question_opens_from_the_menu(tab):
    tab.open("/monte-carlo/1")
    tab.play("7H-7C")
    tab.click("header [popovertarget=menu]")
    assert tab.faults() == []
    tab.click("[data-asks=resign]")
    assert tab.faults() == []
    tab.click("[data-action=resign]")
    assert tab.find("#ending h2").get_property("textContent") == "You gave up"


@pytest.mark.parametrize("marked", ['[aria-pressed="true"]', "[data-hint]"])
def test_a_ring_shows_outside_its_card(tab, marked):
    tab.open("/monte-carlo/1")
    tab.click("[data-action=hint]" if "hint" in marked else '[data-card="7H"]')
    tab.find(marked)
    tab.settle()
    x, y, _, height = tab.boxes(f".card{marked} .face")[0]
    picture = tab.picture()
    beside = [picture.getpixel((x - 2, y + down)) for down in range(height)]
    assert beside.count(GOLD) > height / 4


def test_holding_an_arrow_key_in_a_review(tab):
    deal, line = LOSSES[0]
    tab.store_moves(f"/monte-carlo/{deal}", line)
    tab.open(f"/monte-carlo/{deal}/review?step=0")
    # Safari allows 100 changes of address in 10 seconds.
    tab.run("""const real = history.replaceState.bind(history);
        window.changes = [];
        history.replaceState = (...all) => changes.push(performance.now()) && real(...all);""")
    keys = ActionChains(tab.driver, duration=0)
    for key in ([Keys.RIGHT] * 20 + [Keys.LEFT] * 20) * 3 + [Keys.RIGHT] * 2:
        keys.send_keys(key).pause(0.03)
    keys.perform()
    tab.until("location.search === '?step=2' && caption.textContent.startsWith('Before move 3')")
    assert tab.run("return changes.every((at, n) => !n || at - changes[n - 1] > 100)")
    assert tab.faults() == []


def assert_follows_a_resize(tab, path):
    """Each new size must look as it does when the page is opened at that size."""
    opened = {}
    for size in ((520, 800), (1000, 560), (1400, 900)):
        tab.resize(*size)
        tab.open(path)
        tab.settle()
        opened[size] = [pytest.approx(box, abs=12) for box in tab.boxes(PARTS)]
        assert min(width for _, _, width, _ in tab.boxes(".card, .layout .shown")) > 40
    for size, boxes in (*opened.items(), *list(opened.items())[1::-1]):  # and back
        tab.resize(*size)
        # A busy machine lays the page out late. A layout that is stuck stays stuck.
        give_up = time.monotonic() + 20
        while tab.boxes(PARTS) != boxes and time.monotonic() < give_up:
            tab.settle()
        assert tab.boxes(PARTS) == boxes, size


def test_a_coup_is_played_and_survives_a_rotation(tab):
    tab.resize(1400, 900)
    tab.open(path := tab.post("/spanish-monte/tables"))
    for control in ("#cut", "#bet-top"):
        tab.click(control)
    tab.find(".marker[data-from='0']")
    assert_follows_a_resize(tab, path)
    tab.click("#ready")
    tab.find("#table[data-phase=gate] [data-place=gate]")


@pytest.mark.parametrize(
    "path", ["/nestor/1", "/simple-pairs/1", "/monte-carlo/1", "/monte-carlo/1/review"]
)
def test_a_solitaire_survives_a_rotation(tab, path):
    tab.post("/monte-carlo/1/moves", move="7H-7C")
    tab.post("/monte-carlo/1/resign")
    tab.open(path)
    assert_follows_a_resize(tab, path)


def test_moves_and_the_table_outlast_a_lost_signal(tab, server):
    with Proxy(server) as proxy:
        tab.url = proxy.url
        tab.open("/monte-carlo/1")
        tab.run("""const look = () =>
                caches.match("/offline", { ignoreSearch: true, ignoreVary: true });
            setInterval(async () => (window.kept = await look()), 50);""")
        tab.until("navigator.serviceWorker.controller && window.kept")
        proxy.handle = lambda request, forward: None
        tab.play("7H-7C")
        tab.open("/")
        tab.until("document.querySelectorAll('[data-card]').length === 23")
        tab.open("/stats")
        assert "1 move is waiting" in tab.find("main").text
        tab.open("/monte-carlo/1")
        proxy.handle = proxy.faithfully
        tab.find('#board[data-version="1"]:not([data-blank])')
