"""Fingers and the mouse on the table: slips, flicks, a resting thumb, and what a drag uncovers."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from app.engine.game import Game
from tests.browser.playing import card, click_move, expect_board, store_moves, stored_log
from tests.building_lines import greedy_deal

KLONDIKE = "/klondike/1"
# In deal 1 of Klondike, both the waste's Ace and the four beneath it can then be played.
TWO_ON_THE_WASTE = ["stock", "stock"]


class Screen:
    """A touch screen. The page's clock stands still until a test moves it on."""

    def __init__(self, page):
        self.page, self.fingers = page, {}
        self.session = page.context.new_cdp_session(page)

    def send(self, kind, fingers):
        points = [{"id": number, "x": x, "y": y} for number, (x, y) in fingers.items()]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def down(self, point, finger=0):
        self.fingers[finger] = point
        self.send("touchStart", self.fingers)

    def move(self, point, finger=0, steps=4):
        (x, y), (to_x, to_y) = self.fingers[finger], point
        for step in range(1, steps + 1):
            self.fingers[finger] = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
            self.send("touchMove", self.fingers)

    def up(self, finger=0):
        self.send("touchEnd", {finger: self.fingers.pop(finger)})

    def tap(self, point):
        self.down(point)
        self.up()

    def wait(self, milliseconds):
        self.page.evaluate("(ms) => (window.now += ms)", milliseconds)


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def page(new_page):
    page = new_page((360, 640), has_touch=True, is_mobile=True, reduced_motion="no-preference")
    page.add_init_script("window.now = 1000; performance.now = () => window.now;")
    return page


@pytest.fixture
def screen(page):
    return Screen(page)


def at_the_waste(page):
    store_moves(page, 1, TWO_ON_THE_WASTE, "klondike")
    page.goto(KLONDIKE)
    return middle(card(page, "AC"))


def turn_the_stock_last(page, version):
    """Once this is stored, so is every press that was played before it."""
    page.keyboard.press("s")
    expect_board(page, "version", version)


@pytest.mark.parametrize(
    ("moves", "lifted", "beneath"), [(TWO_ON_THE_WASTE, "AC", "4H"), (["AH>home"], "AH", None)]
)
def test_the_card_beneath_a_dragged_one_shows(page, screen, moves, lifted, beneath):
    store_moves(page, 1, moves, "klondike")
    page.goto(KLONDIKE)
    screen.down(middle(card(page, lifted)))
    screen.move((180, 400))
    expect(page.locator("[data-ui-dragged]")).to_have_count(1)
    pictures = page.locator(".beneath .face:visible").evaluate_all(
        "(all) => all.map(({classList}) => classList[1].at(-1) + classList[2])"
    )
    assert pictures == ([beneath] if beneath else [])


@pytest.mark.parametrize(("apart", "played"), [(100, []), (280, []), (600, ["4H>5C"])])
def test_a_second_tap_plays_the_card_beneath_only_after_time_to_see_it(page, screen, apart, played):
    waste = at_the_waste(page)
    screen.tap(waste)
    screen.wait(apart)
    screen.tap(waste)
    turn_the_stock_last(page, 4 + len(played))
    assert stored_log(page, 1)[2:] == ["AC>home", *played, "stock"]


def test_a_triple_click_plays_one_card(page):
    page.mouse.click(*at_the_waste(page), click_count=3)
    turn_the_stock_last(page, 4)
    assert stored_log(page, 1)[2:] == ["AC>home", "stock"]


def test_a_tap_does_not_play_a_card_that_has_only_just_come_up(page, screen):
    page.goto(KLONDIKE)
    screen.tap(middle(page.locator("#stock")))
    screen.tap(middle(card(page, "4H")))
    turn_the_stock_last(page, 2)
    screen.wait(300)
    screen.tap(middle(card(page, "AC")))
    expect_board(page, "version", 3)
    assert stored_log(page, 1) == ["stock", "stock", "AC>home"]


@pytest.mark.slow
def test_quick_taps_on_the_stock_all_count_but_spend_one_redeal(page, screen):
    for path, version in ((KLONDIKE, 6), ("/la-belle-lucie/1", 1)):
        page.goto(path)
        for _ in range(6):
            screen.tap(middle(page.locator("#stock")))
        page.keyboard.press("h")
        expect_board(page, "version", version + 1)
        expect_board(page, "after-hint", "")


@pytest.mark.parametrize("then", ["[data-card=AS]", "#stock", "[data-move=undo]"])
def test_a_tap_just_after_a_flick_counts(page, screen, then):
    page.goto(KLONDIKE)
    target, home = (middle(page.locator(it)) for it in (then, "[data-stack='10']"))
    screen.down(middle(card(page, "AH")))
    screen.move(home, steps=3)
    screen.up()
    screen.tap(target)
    expect_board(page, "version", 2)


@pytest.mark.parametrize(
    ("path", "lifted", "onto", "tapped"),
    [
        (KLONDIKE, "AH", "[data-stack='10']", "[data-card=AS]"),
        ("/monte-carlo/1", "7H", "[data-card='7C']", "#stock"),
    ],
)
def test_a_resting_thumb_blocks_neither_a_drag_nor_a_tap(page, screen, path, lifted, onto, tapped):
    page.goto(path)
    screen.down((12, middle(page.locator("#message"))[1]), finger=1)
    screen.down(middle(card(page, lifted)))
    screen.move(middle(page.locator(onto)))
    screen.up()
    expect_board(page, "version", 1)
    screen.tap(middle(page.locator(tapped)))
    expect_board(page, "version", 2)
    assert page.evaluate("visualViewport.scale") == 1


@pytest.mark.parametrize("path", [KLONDIKE, "/monte-carlo/1", "/la-belle-lucie/1"])
def test_a_pull_on_the_stock_is_never_left_to_the_browser(page, screen, path):
    """A browser cancels the pointer when it takes a touch for a scroll, or a pull to reload."""
    page.goto(path)
    page.evaluate("addEventListener('pointercancel', () => (window.wasTaken = true))")
    x, y = middle(page.locator("#stock"))
    screen.down((x, y - 15))
    screen.move((x, min(y + 250, 639)))
    screen.up()
    assert page.evaluate("window.wasTaken") is None
    assert page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY") == "none"


def test_undoing_a_redeal_lays_the_page_out_only_a_few_times(page, screen):
    store_moves(page, 1, ["stock"], "la-belle-lucie")
    page.goto("/la-belle-lucie/1")
    screen.session.send("Performance.enable")

    def layouts():
        metrics = screen.session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "LayoutCount")

    page.context.set_offline(True)
    before = layouts()
    click_move(page, "undo")
    expect(page.locator("[data-stack='0'] [data-card]").last).to_have_attribute("data-card", "4S")
    page.evaluate("Promise.allSettled(document.getAnimations().map((it) => it.finished))")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert 1 <= layouts() - before <= 12


def test_without_scripts_a_picked_ace_lights_its_foundation(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{KLONDIKE}?pick=AH")
    expect(page.locator("[data-target]")).to_have_accessible_name("Foundation of hearts, empty")
    page.click("[data-target]")
    expect(card(page, "AH")).to_have_attribute("data-pile", "10")


def test_quick_taps_up_a_fan_all_count(page, screen):
    """Each of its cards has been in view all along, and the finger moves from one to the next."""
    deal, line = greedy_deal("la-belle-lucie", "won")
    game = Game.replay(GAMES["la-belle-lucie"], deal)
    for move, then in pairwise(line):
        fans = [fan[-2:] for fan in game.state.piles[:18]]
        if move.endswith("home") and then.endswith("home") and (then[:2], move[:2]) in fans:
            break
        game = game.play(move)
    store_moves(page, deal, game.log, "la-belle-lucie")
    page.goto(f"/la-belle-lucie/{deal}")
    for name in (move[:2], then[:2]):
        screen.tap(middle(card(page, name)))
        screen.wait(300)
    expect_board(page, "version", game.version + 2)


@pytest.mark.parametrize(("path", "lifted"), [("/thirteens/1", "KD"), (KLONDIKE, "5C")])
def test_a_card_that_is_dropped_on_nothing_goes_back_without_a_word(page, screen, path, lifted):
    page.goto(path)
    said = page.inner_text("#message")
    screen.down(middle(card(page, lifted)))
    screen.move((180, 2) if lifted == "KD" else (200, 450))
    screen.up()
    expect(page.locator("[data-ui-dragged], #cards [aria-pressed]")).to_have_count(0)
    expect(card(page, lifted)).to_be_visible()
    assert page.inner_text("#message") == said
