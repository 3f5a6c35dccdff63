"""Preferences that change at once: print, hand, felt, sounds and score."""

import pytest
from playwright.sync_api import expect

from app.services.preferences import CHOICES
from tests.browser.playing import SIZES, card, expect_board, stock_up, store_moves, wait_in_page
from tests.building_lines import greedy_deal, until_finish
from tests.operations.traffic import wait_until
from tests.proxy import MISCHIEF, cut, mend

TABLET = (768, 1024)
# Like Safari's: it plays only once it has been resumed inside a tap.
FUSSY_AUDIO = """{
    window.played = 0;
    const [Real, start] = [AudioContext, AudioBufferSourceNode.prototype.start];
    window.AudioContext = class extends Real {
        awake = Promise.withResolvers();
        resume() {
            if (["click", "touchend", "keydown"].includes(window.event?.type)) this.awake.resolve();
            return this.awake.promise;
        }
    };
    AudioBufferSourceNode.prototype.start = function (at) { played++; start.call(this, at); };
}"""
CONTRASTS = """(felts) => felts.flatMap((felt) => {
    document.documentElement.dataset.felt = felt;
    const light = (name) => {
        document.body.style.color = `var(${name})`;
        const linear = getComputedStyle(document.body).color.match(/\\d+/g).map(
            (part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
    };
    const inks = ["--on-felt", "--on-felt-soft", "--on-felt-accent", "--card-paper"];
    return inks.map((ink) => light(ink) / light("--felt"));
})"""


def saved(page):
    return page.request.get("/record/monte.json").json()["preferences"]


def flip(page, name):
    page.click("header :is([popovertarget=menu], [value=menu])")
    page.click(f"#menu [name={name}]")
    page.keyboard.press("Escape")


def test_a_choice_is_saved_as_it_is_made_or_once_there_is_a_signal(page):
    page.goto("/preferences?back=/klondike/1", wait_until="networkidle")
    page.check("[name=felt][value=blue]")
    expect(page.locator("html")).to_have_attribute("data-felt", "blue")
    wait_until(lambda: saved(page)["felt"] == "blue")
    page.context.set_offline(True)
    page.check("[name=backs][value=gold]")
    expect(page.locator("#connection")).to_contain_text("not saved yet")
    page.context.set_offline(False)
    wait_until(lambda: saved(page)["backs"] == "gold")
    page.goto("/preferences?language=es")
    page.check("[name=language][value=en]")
    expect(page.locator("h1")).to_have_text("Preferences")


def test_a_choice_outlasts_a_sign_in_page_and_shows_in_every_tab_until_it_is_saved(new_page, proxy):
    page = new_page(base_url=proxy.url)
    page.goto("/monte-carlo/1")
    proxy.handle = lambda request, forward: (
        MISCHIEF["a redirect"](forward, 0) if request.command == "POST" else forward()
    )
    flip(page, "large_print")
    other = page.context.new_page()
    other.goto("/preferences")
    expect(other.get_by_label("Large print")).to_be_checked()
    for tab in (page, other):
        expect(tab.locator("#connection")).to_contain_text("not saved yet")
    mend(proxy)
    for tab in (page, other):
        expect(tab.locator("#connection")).to_be_empty()
    assert saved(page)["large_print"]


def test_large_print_that_is_chosen_with_no_signal_outlasts_a_reload(phone, proxy):
    stock_up(phone, "/simple-pairs/1")
    cut(proxy)
    flip(phone, "large_print")
    phone.reload()
    expect(phone.locator("html")).to_have_css("font-size", "20px")
    mend(proxy)
    wait_until(lambda: saved(phone)["large_print"])


def test_four_colours_that_are_chosen_with_no_signal_have_their_faces(phone, proxy):
    stock_up(phone, "/simple-pairs/1")
    phone.goto("/preferences?back=/simple-pairs/1")
    cut(proxy)
    phone.check("text=Four colours")
    with phone.expect_response("**/four/bold.svg") as faces:
        phone.goto("/simple-pairs/1")
    assert faces.value.ok


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_words_and_cards_stand_out_on_every_felt(new_page, theme):
    page = new_page(color_scheme=theme)
    page.goto("/privacy")
    contrasts = page.evaluate(CONTRASTS, CHOICES["felt"])
    assert len(set(contrasts)) == 4 * len(CHOICES["felt"]) and min(contrasts) >= 4.5


@pytest.mark.parametrize("size", [SIZES[0], SIZES[2], TABLET], ids=str)
def test_the_stock_and_the_buttons_lie_under_the_chosen_thumb(new_page, size):
    page = new_page(size, has_touch=True, is_mobile=True)
    for hand in ("right", "left"):
        page.request.post("/preferences", form={"hand": hand})
        for slug in ("klondike", "monte-carlo"):
            page.goto(f"/{slug}/1")
            stock = page.locator("#stock").bounding_box()
            assert (stock["x"] > size[0] / 2) == (hand == "right"), (hand, slug)
            assert stock["y"] > 0.7 * size[1] or size == SIZES[2]
        assert card(page, "JD").bounding_box()["x"] < card(page, "2D").bounding_box()["x"]


def test_text_grows_with_the_screen_and_large_print_is_two_taps_away(new_page):
    def size_of_words():
        return page.locator("#message").evaluate("it => parseFloat(getComputedStyle(it).fontSize)")

    def faces():
        pack = "card => getComputedStyle(card.firstChild, '::before').borderImageSource"
        return card(page, "QH").evaluate(pack).rpartition("/")[2]

    page = new_page(TABLET, has_touch=True, is_mobile=True)
    page.goto("/klondike/1")
    assert size_of_words() > 17 and faces().startswith("top.svg")
    flip(page, "large_print")
    assert size_of_words() > 21 and faces().startswith("large.svg")


@pytest.mark.parametrize("control", ["#stock", "#cut"])
def test_sounds_are_off_until_switched_on_at_the_table_and_wake_at_a_tap(page, control):
    def open_table():
        is_banking = control == "#cut"
        page.goto(page.request.post("/spanish-monte/tables").url if is_banking else "/klondike/1")

    page.add_init_script(FUSSY_AUDIO)
    open_table()
    page.click(control)
    page.wait_for_selector("[data-version='1'], [data-place]")
    assert page.evaluate("played") == 0
    with page.expect_response("**/preferences"):
        flip(page, "sounds")
    open_table()
    expect(page.locator("#menu [name=sounds]")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("played") == 0
    page.wait_for_selector(f"{control}:not([data-ui-arming])")
    page.evaluate("performance.now = () => 0")  # or a busy machine would drop the sound as late
    page.click(control)
    wait_in_page(page, "played > 0")


def test_the_score_and_the_moves_keep_up_with_no_signal(page):
    deal, line = greedy_deal("klondike", "won")
    page.request.post("/preferences", form={"score": "on"})
    store_moves(page, deal, begun := until_finish("klondike", deal, line), "klondike")
    page.goto(f"/klondike/{deal}", wait_until="networkidle")
    before = f"Score {page.get_attribute('#board', 'data-score')}"
    page.context.set_offline(True)
    page.click("#finish")
    expect(page.locator("#score")).not_to_have_text(before)
    counts = page.locator("#cards-left, #moves-made, #score")
    foreseen = counts.all_text_contents()
    page.context.set_offline(False)
    expect_board(page, "version", len(begun) + 1)
    page.reload()
    assert counts.all_text_contents() == foreseen
    assert f"Score {page.get_attribute('#board', 'data-score')}" in foreseen


@pytest.mark.parametrize("hand", ["left", "right"])
def test_the_arrow_keys_follow_the_screen_for_either_hand(new_page, hand):
    page = new_page((360, 640))
    page.request.post("/preferences", form={"hand": hand})
    page.goto("/klondike/1")
    page.focus("#stock")
    start = page.locator("#stock").bounding_box()
    page.keyboard.press("ArrowLeft" if hand == "right" else "ArrowRight")
    reached = page.locator(":focus").bounding_box()
    assert reached["y"] == pytest.approx(start["y"], abs=5)
    assert (reached["x"] < start["x"]) == (hand == "right")
