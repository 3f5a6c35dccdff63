"""Installing Monte, and bringing a record into an app that starts empty."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.playing import SIZES, click_move, expect_board, faults, store_moves

OFFER = """() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
    prompt: () => (document.body.dataset.prompted = "yes")}))"""
AS_AN_IPHONE_APP = "Object.defineProperty(navigator, 'standalone', {value: true})"


def test_installing_is_offered_once_on_a_third_day(new_page):
    page, offers = new_page(SIZES[0]), []
    page.add_init_script("navigator.storage.persist = async () => (window.persists = true)")
    for day in (0, 0, 1, 1, 4, 4, 5):
        page.clock.set_fixed_time(datetime(2027, 1, 1, 12, tzinfo=UTC) + timedelta(days=day))
        page.goto("/monte-carlo/1")
        page.evaluate(OFFER)
        offers.append(page.locator("#connection button").count())
        if offers[-1]:
            assert faults(page) == []
            page.click("#connection >> text=Install")
            expect(page.locator("body")).to_have_attribute("data-prompted", "yes")
    assert offers == [0, 0, 0, 0, 1, 0, 0]
    assert page.evaluate("window.persists")


def test_an_empty_app_brings_the_record_over_by_its_copied_link(new_page):
    browser = new_page(permissions=["clipboard-read", "clipboard-write"])
    store_moves(browser, 1, ["7C-7H"])
    browser.goto("/record")
    browser.click("text=Show my private link")
    browser.click("button:text-is('Copy')")
    expect(browser.locator("#connection")).to_have_text("Copied. Keep this link to yourself.")
    link = browser.evaluate("navigator.clipboard.readText()")

    app = new_page(SIZES[0])
    app.add_init_script(AS_AN_IPHONE_APP)
    app.goto("/")
    app.click("text=Bring my record")
    app.fill("#link", link)
    app.click("text=Open my record")
    app.click("header >> text=Play")
    expect_board(app, "version", 1)
    expect(app.locator("#connection")).to_be_empty()


def test_the_offer_of_a_record_goes_with_the_first_move(new_page):
    app = new_page(SIZES[0])
    app.add_init_script(AS_AN_IPHONE_APP)
    app.goto("/monte-carlo/1")
    expect(app.locator("#connection")).to_contain_text("Played Monte before?")
    click_move(app, "7C-7H")
    expect(app.locator("#connection")).to_be_empty()
