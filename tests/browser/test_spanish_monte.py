import pytest
from playwright.sync_api import expect

from tests.browser.playing import SIZES, misfits, violations
from tests.servers import Server


@pytest.fixture
def two_workers(chromium, sqlite_url):
    with Server(sqlite_url, workers=2) as server:
        yield server


def expect_phase(page, phase):
    expect(page.locator("#table")).to_have_attribute("data-phase", phase)


def test_three_friends_play_through_a_change_of_banker(two_workers, new_page):
    server = two_workers
    ana, bo, cy = pages = [new_page(base_url=server.url, reduced_motion="reduce") for _ in range(3)]
    ana.goto("/spanish-monte")
    ana.fill("#name", "Ana")
    ana.check("[value=relaxed]")
    ana.click("text=Open the table")
    for page, name in ((bo, "Bo"), (cy, "Cy")):
        page.goto(ana.url)
        page.fill("#name", name)
        page.click("#sit")
        expect(ana.locator("#seats")).to_contain_text(name)
    ana.click("#start")
    for coup in range(1, 7):
        ana.click("#cut")
        bo.click("#odds-1")
        cy.fill("#stake", "2")
        ana.click("#bet-top")
        expect(cy.locator(f"#marker-{coup}-0")).to_be_visible()
        expect(cy.locator("#stake")).to_be_focused()
        expect(cy.locator("#stake")).to_have_value("2")
        if coup == 2:
            server.kill()
            expect(cy.locator("#connection")).to_contain_text("Reconnecting")
            server.start()
            expect(cy.locator("#connection")).to_be_empty()
        if coup == 3:
            cy.reload()
        cy.click("#bet-bottom")
        for page in (ana, cy):
            page.click("#ready")
        for page in pages:
            page.click("#next")
    expect(ana.locator("[data-you][data-banker]")).to_be_visible()
    for page in (bo, cy):
        expect(page.locator("[data-banker]")).to_contain_text("Ana")


@pytest.mark.sweep("(1366, 768)")
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_nine_seats_fit_and_a_coup_is_played_by_keyboard(new_page, size):
    page = new_page(size, reduced_motion="reduce", color_scheme=["light", "dark"][size[0] > 999])
    page.goto(page.request.post("/spanish-monte/tables", form={"bots": "8"}).url)
    page.focus("#cut")
    for phase, control in (("cut", "#cut"), ("bets", "#stake"), ("bets", "#ready")):
        expect_phase(page, phase)
        expect(page.locator(control)).to_be_focused()
        assert misfits(page) == violations(page) == []
        for key in ["Enter", "Tab", "Tab", "Enter"] if control == "#stake" else ["Enter"]:
            page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("You ")
    expect_phase(page, "gate")
    for panel in ("odds", "menu"):
        page.click(f"header [popovertarget={panel}]")
        assert violations(page) == []
        page.keyboard.press("Escape")


def test_a_coup_without_javascript(new_page):
    page = new_page(java_script_enabled=False, reduced_motion="reduce")
    page.goto("/spanish-monte")
    for control in ("text=Play now", "#cut", "#bet-top", "#ready"):
        page.click(control)
    expect_phase(page, "gate")


def test_a_double_click_on_the_cut_places_no_bet(page):
    page.goto(page.request.post("/spanish-monte/tables").url)
    page.click("#cut")
    expect_phase(page, "bets")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.click("#ready")
    expect_phase(page, "gate")
    expect(page.locator(".marker[data-from='0']")).to_have_count(0)
