"""No action destroys more than it says, and no side page loses the deal."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    click_move,
    expect_board,
    leave_waiting,
    store_moves,
    stored_log,
    violations,
)
from tests.lines import WINS

# As in Safari 16: the methods are gone, and the attributes mean nothing.
NO_POPOVERS = """
for (const name of ["showPopover", "hidePopover", "togglePopover", "popover"]) {
    delete HTMLElement.prototype[name];
}
new MutationObserver(() => {
    for (const panel of document.querySelectorAll("[popover]")) panel.removeAttribute("popover");
}).observe(document, {subtree: true, childList: true, attributes: true});
for (const name of ["matches", "querySelector"]) {
    for (const type of [Element, Document]) {
        const real = type.prototype[name];
        type.prototype[name] = function (selector) {
            if (selector.includes(":popover-open")) throw new SyntaxError(selector);
            return real.call(this, selector);
        };
    }
}
"""
WAITING_MOVES = "Object.keys(localStorage).filter((key) => key.startsWith('move:')).length"


@contextmanager
def scripts_too_late(page):
    """Meanwhile, each page is left before its script has loaded."""
    page.route("**/js/**/*page.js", lambda route: route.abort())
    yield
    page.unroute("**/js/**/*page.js")


def sign_out_at_the_table(phone, laptop):
    """The phone joins the laptop's game, and the laptop replaces the link."""
    store_moves(laptop, 1, ["7H-7C"])
    laptop.goto("/record")
    laptop.click("text=Show my private link")
    link = laptop.input_value("#private-link")
    phone.goto(link)
    phone.click("button:text('Open my record')")
    phone.goto("/monte-carlo/1")
    laptop.click("text=Replace it")
    laptop.click("text=Yes, replace the link")
    expect(laptop.locator("#private-link")).not_to_have_value(link)


@pytest.fixture(params=["today's browser", "no script", "no popovers"])
def any_page(request, new_page):
    page = new_page(java_script_enabled=request.param != "no script", reduced_motion="reduce")
    if request.param == "no popovers":
        page.add_init_script(NO_POPOVERS)
    return page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("button", "yes", "entry"),
    [("Restart", "Yes, restart", "restart"), ("Give up", "Yes, give up", "resign")],
)
def test_restart_and_give_up_ask_first(any_page, button, yes, entry):
    page = any_page
    page.goto("/monte-carlo/1")
    expect(page.locator("dialog:visible")).to_have_count(0)
    click_move(page, "7H-7C")
    expect_board(page, "version", 1)
    for answer, log in (("Keep playing", []), (yes, [entry])):
        page.reload()
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name=button, exact=True).click()
        page.get_by_role("button", name=answer).click()
        expect(page.locator(f"#ask-{entry}")).to_be_hidden()
        expect_board(page, "version", 1 + len(log))
        assert stored_log(page, 1) == ["7C-7H", *log]


def test_a_coup_and_its_panels_without_popovers(new_page):
    page = new_page((360, 640), reduced_motion="reduce")
    page.add_init_script(NO_POPOVERS)
    page.goto(page.request.post("/spanish-monte/tables").url)
    page.click("#cut")
    page.click("#open-side-bets")
    page.click("#make-offer")
    expect(page.locator("#offers")).to_contain_text("You")
    page.click("#side-bets .close")
    page.click("header [popovertarget=odds]")
    page.mouse.click(3, 3)
    page.click("#ready")
    expect(page.locator("#table")).to_have_attribute("data-phase", "gate")


@pytest.mark.slow
def test_replacing_the_link_asks_first_and_a_reload_keeps_the_new_one(any_page, new_page):
    laptop, phone = any_page, new_page()
    sign_out_at_the_table(phone, laptop)
    new = laptop.input_value("#private-link")
    laptop.reload()
    expect(laptop.locator("#private-link")).to_have_value(new)

    click_move(phone, "5H-5S")
    expect(phone.locator("#message")).to_contain_text("signed out")
    phone.click("text=How to rejoin")
    phone.fill("#link", new)
    with scripts_too_late(phone):
        phone.click("button:text('Open my record')")
        expect(phone.locator("main")).to_contain_text("now uses your record")
        phone.wait_for_load_state()
    phone.click("header >> text=Play")
    expect_board(phone, "version", 2)
    assert stored_log(laptop, 1) == ["7C-7H", "5H-5S"]


@pytest.mark.slow
def test_staying_signed_out_forgets_the_moves_that_waited(new_page):
    laptop, phone = new_page(), new_page()
    sign_out_at_the_table(phone, laptop)
    click_move(phone, "5H-5S")
    expect(phone.locator("#message")).to_contain_text("signed out")
    assert phone.evaluate(WAITING_MOVES) == 1

    with scripts_too_late(phone):
        phone.goto("/record")
        with phone.expect_navigation():
            phone.click("text=Stay signed out")
    phone.goto("/record")
    expect(phone.locator("text=Stay signed out")).to_have_count(0)
    assert phone.evaluate(WAITING_MOVES) == 0
    assert stored_log(laptop, 1) == ["7C-7H"]


def test_deleting_forgets_the_moves_that_waited_though_no_script_had_run(page):
    store_moves(page, 1, ["7H-7C"])
    leave_waiting(page, "/thirteens/1", ["KD"], version=0)
    with scripts_too_late(page):
        page.goto("/record")
        page.click("text=Delete everything…")
        with page.expect_navigation():
            page.click("button[name=confirm]")
    assert page.evaluate(WAITING_MOVES) == 1
    page.goto("/monte-carlo/2")
    assert page.evaluate(WAITING_MOVES) == 0
    page.click("[data-action=hint]")
    expect_board(page, "version", 1)
    assert [game["deal"] for game in page.request.get("/record/monte.json").json()["games"]] == [
        "2"
    ]


@pytest.mark.sweep("today's browser")
def test_trying_again_asks_before_it_replaces_a_rescue(any_page):
    page = any_page
    store_moves(page, 1, ["7H-7C"])
    page.request.post("/monte-carlo/1/resign")
    store_moves(page, 1, ["undo", "5H-5S", "stock"])
    page.goto("/monte-carlo/1/review?step=0")
    page.click("text=Try again from here")
    expect(page.locator("#ask-retry")).to_contain_text("for 3 moves")
    page.click("button:text('Replace it')")
    expect(page.locator("[data-card]")).to_have_count(25)


def test_a_form_is_kept_when_there_is_no_signal(page):
    page.goto("/spanish-monte", wait_until="networkidle")
    page.context.set_offline(True)
    page.fill("#name", "Ana")
    page.click("text=Open the table")
    expect(page.locator("#connection")).to_contain_text("needs a connection")
    expect(page.locator("#name")).to_have_value("Ana")


@pytest.mark.slow
def test_a_merge_says_what_will_change_and_the_practice_game_can_be_reviewed(new_page):
    phone, laptop = new_page(), new_page()
    deal, line = WINS[0]
    store_moves(laptop, deal, line[:30])
    store_moves(phone, deal, line[:2])
    laptop.goto("/record")
    laptop.click("text=Show my private link")
    phone.goto(laptop.input_value("#private-link"))
    expect(phone.locator("#merge")).to_contain_text("unfinished game (30 moves) will stand")
    assert violations(phone) == []
    assert stored_log(phone, deal) == line[:2]
    phone.click("button:text('Open my record')")
    expect(phone.locator("#merge")).to_contain_text("(2 moves) became practice")
    phone.click("text=Review the practice game")
    phone.click("#to-steps")
    phone.click("#earlier")
    expect(phone.locator("#caption")).to_contain_text("Before move 2 of 2")


def test_deleting_the_record_takes_the_unsaved_moves_too(page):
    page.context.route("**/moves", lambda route: route.abort())
    page.goto("/monte-carlo/1")
    click_move(page, "7H-7C")
    page.goto("/record")
    page.click("text=Delete everything")
    page.click("button[name=confirm]")  # the page before has a button with the same words
    expect(page.locator(".done")).to_contain_text("deleted")
    page.wait_for_load_state()
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.slow
def test_a_new_visitor_is_led_back_to_the_shared_deal(any_page, server):
    page = any_page
    page.goto("/monte-carlo/1")
    page.get_by_role("button", name="Menu").click()
    for link in ("How to play", "Statistics", "Devices and data", "Reset the figures", "Reset the"):
        page.locator(f":is(a, button):has-text('{link}')").last.click()
    page.click("header >> text=Play")
    page.wait_for_url(f"{server.url}/monte-carlo/1")
