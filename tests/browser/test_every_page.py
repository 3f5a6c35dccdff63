"""Every page and panel, at every size of screen and text: nothing hidden, tiny or overlapping."""

import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from tests.browser.playing import SIZES, card, faults, store_moves
from tests.lines import LOSSES, WINS

LOOKS = [(size, font) for size in SIZES for font in (16, 32)] + [(SIZES[0], 22)]
SAMPLE = [(SIZES[0], 32), (SIZES[1], 16), (SIZES[2], 16)]
(WON, WINNING), (LOST, LOSING) = WINS[0], LOSSES[1]


def each_look(page, looks):
    """Resizing is much quicker than loading the page again, and no script depends on the size."""
    session = page.context.new_cdp_session(page)
    session.send("Page.enable")
    for (width, height), font in looks:
        page.set_viewport_size({"width": width, "height": height})
        # As the browser's own setting does, which media queries follow too.
        session.send("Page.setFontSizes", {"fontSizes": {"standard": font, "fixed": font}})
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{font}px"
        yield width, height, font
    session.detach()


def pages(page, _new_page):
    replay = page.request.post(f"/monte-carlo/{WON}/replay").url
    page.request.post(f"/monte-carlo/{LOST}/solution")
    lobby = page.request.post("/spanish-monte/tables", form={"name": "Anastasia Quintero"}).url
    for path in (
        *(f"/{slug}/{rest}" for slug in GAMES for rest in ("987654321", "rules")),
        *(f"/monte-carlo/{deal}" for deal in (WON, LOST, WINS[1][0], 10**20)),
        *(f"/monte-carlo/{LOST}/{rest}" for rest in ("review", "solution", "verdict")),
        *(replay, f"{replay}?step=3", "/monte-carlo/calendar", "/monte-carlo/nonsense"),
        *("/games", "/stats", "/stats?game=spanish-monte", "/history", "/preferences"),
        *("/record", "/privacy", "/private-link-do-not-share", "/offline"),
        *("/spanish-monte", "/spanish-monte/rules", lobby),
    ):
        page.goto(path)
        yield path


def panels(page, _new_page):
    page.goto(f"/monte-carlo/{WINS[1][0]}")
    for panel in ("menu", "keys", "ask-restart", "ask-resign", "give-up"):
        if panel not in ("menu", "give-up"):
            page.click("header [popovertarget=menu]")
        page.click("#new-deal button" if panel == "give-up" else f"[popovertarget={panel}]")
        expect(page.locator(f"#{panel}")).to_be_visible()
        yield panel
        while page.locator("dialog:visible").count():
            page.keyboard.press("Escape")
    page.context.set_offline(True)
    page.click("[data-move=undo]")
    expect(page.locator("#connection")).to_contain_text("not saved")
    for _ in each_look(page, LOOKS):
        expect(page.locator("#connection")).to_be_in_viewport()
    yield "a move not saved"
    page.context.set_offline(False)
    expect(page.locator("#connection")).to_be_empty()


def a_table(page, _new_page):
    page.goto(page.request.post("/spanish-monte/tables", form={"bots": "8"}).url)
    for control in ("#cut", "#bet-top", "#ready", "#next"):
        page.wait_for_selector(control)
        yield f"before {control}"
        for panel in ("odds", "menu", "side-bets") if control == "#bet-top" else ():
            page.locator(f"[popovertarget={panel}]").first.click()
            yield f"the table's {panel}"
            page.keyboard.press("Escape")
        page.click(control)
    page.request.post(f"{page.url}/actions", form={"action": "end"})
    page.reload()
    yield "the standings"


def the_record(page, new_page):
    other = new_page()
    store_moves(other, WON, WINNING[:2])
    store_moves(other, LOST, LOSING[:2])
    for button in ("Reset the figures", "Delete everything", "Show my private link"):
        page.goto("/record")
        page.click(f"text={button}")
        page.wait_for_load_state()
        yield button
    page.click("text=Replace it")
    yield "replacing the link"
    other.goto("/record")
    other.click("text=Show my private link")
    page.goto(other.input_value("#private-link"))
    page.wait_for_selector("#merge")
    yield "before a merge"
    page.click("button:text('Open my record')")
    page.wait_for_selector(".done")
    yield "after a merge"
    other.request.post("/record/new-link")
    for path in ("/stats", "/private-link-do-not-share", "/monte-carlo/1"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text("was signed out")
        yield f"signed out at {path}"


@pytest.mark.parametrize("tour", [pages, panels, a_table, the_record])
def test_every_control_can_be_hit_and_every_word_read(new_page, tour, full):
    """A tour takes a player with a record from page to page, and yields the name of each."""
    page = new_page(SIZES[0], reduced_motion="reduce")
    for deal, line in (WINS[0], LOSSES[1], (WINS[1][0], WINS[1][1][:3])):
        store_moves(page, deal, line)
    seen = {
        (name, *look): faults(page)
        for name in tour(page, new_page)
        for look in each_look(page, LOOKS if full else SAMPLE)
    }
    assert {where: found for where, found in seen.items() if found} == {}


def test_the_check_sees_a_covered_link(page):
    page.goto("/simple-pairs/rules")
    page.evaluate(
        "Object.assign(document.querySelector('h1').style, {position: 'fixed', inset: 0})"
    )
    assert any(fault.startswith("can't be hit: A  Play") for fault in faults(page))


def test_large_print_shows_the_phone_s_faces_on_a_big_screen(page):
    def look():
        page.goto("/monte-carlo/1")
        face = card(page, "7H").locator("use").evaluate("use => getComputedStyle(use).transform")
        return face, page.evaluate("getComputedStyle(document.body).fontSize")

    assert look() == ("matrix(1, 0, 0, 1, -200, 0)", "16px")
    page.goto("/preferences")
    page.check("text=Large print")
    page.click("text=Save and play")
    assert look() == ("none", "20px")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert faults(page) == []
