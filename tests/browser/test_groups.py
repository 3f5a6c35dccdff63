"""Races, classes and shared tablets, played in browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.groups import deal_at, members, new_group
from tests.browser.playing import (
    SIZES,
    click_move,
    expect_board,
    misfits,
    store_moves,
    stored_log,
    wait_in_page,
)
from tests.lines import THIRTEENS, WINS, eager_line, wrong_pairs
from tests.servers import Server

DEAL, LINE = WINS[0]


def racer(page, name):
    return page.locator("#race li", has_text=name).locator("b")


@pytest.mark.slow
@pytest.mark.lively
def test_a_race_from_its_lobby_through_a_reload_and_a_tunnel(new_page):
    ana, bo = new_page(SIZES[0]), new_page(SIZES[0])
    ana.goto("/challenges/new")
    ana.fill("#challenger", "Ana")
    ana.check("text=Make it a race")
    ana.click("text=Start the group")
    bo.goto(ana.input_value("#share-link"))
    bo.fill("#challenger", "<b>Bo")
    bo.keyboard.press("Enter")
    expect(ana.locator("#lobby [data-here]")).to_have_text(["Ana (you)", "<b>Bo"])
    bo.click("text=Daily deals")
    ana.click("text=Start the race")
    for page in (ana, bo):
        page.wait_for_selector("#race")
        expect(page.locator("[data-action=hint]")).to_be_hidden()
    _, deal, line = deal_at(ana.url)
    assert deal_at(bo.url)[1] == deal and misfits(bo) == []

    click_move(bo, line[0])
    expect(racer(ana, "<b>Bo")).to_have_text("50")
    store_moves(bo, deal, line[1:-1])
    store_moves(ana, deal, line[:-1])
    for page in (ana, bo):
        page.reload()
        expect_board(page, "version", len(line) - 1)
        expect(page.locator("#race b")).to_have_text(["2", "2"])
    bo.context.set_offline(True)
    click_move(bo, line[-1])
    expect(bo.locator("#foreseen h2:visible")).to_have_text("Board cleared!")
    click_move(ana, line[-1])
    expect(ana.locator("#ending h3")).to_have_text("You won the race!")
    bo.context.set_offline(False)
    expect(bo.locator("#ending h3")).to_have_text("Ana won the race. You are 2nd of 2.")
    expect(bo.locator("#figures")).to_contain_text("1 won")
    expect(ana.locator("#ending >> text=Race again")).to_be_visible()


@pytest.mark.slow
def test_a_race_goes_on_after_the_server_is_killed_in_its_countdown(new_page, sqlite_url):
    with Server(sqlite_url) as server:
        ana, bo = new_page(base_url=server.url), new_page(base_url=server.url)
        link = new_group(ana, name="Ana", race="on")
        bo.goto(bo.request.post(f"{link}/join", form={"name": "Bo"}).url)
        ana.request.post(f"{link}/start", max_redirects=0)
        server.kill()
        expect(bo.locator("#connection")).to_contain_text("Reconnecting")
        server.start()
        bo.wait_for_selector("#race")
        _, deal, line = deal_at(bo.url)
        server.kill()
        click_move(bo, line[0])
        server.start()
        store_moves(ana, deal, line[:1])
        expect(bo.locator("#race b")).to_have_text(["50", "50"])
        assert stored_log(bo, deal) == line[:1]


@pytest.mark.slow
def test_a_race_needs_no_script(new_page, page):
    link = new_group(page, race="on")
    plain = new_page(java_script_enabled=False)
    plain.goto(link)
    plain.click("text=Join the race")
    plain.wait_for_selector("#lobby")
    page.request.post(f"{link}/start")
    plain.wait_for_selector("#race")
    expect(plain.locator("[data-action=hint]")).to_be_hidden()


@pytest.mark.slow
def test_a_teacher_sees_a_pupil_join_and_try_wrong_sums_with_no_signal(new_page, page):
    link = page.request.post("/thirteens/1/challenge").url
    page.request.post(f"{link}/options", form={"maker_watches": "on"})
    page.goto(link)
    page.click("text=Show a code")
    pupil = new_page(SIZES[0])
    pupil.goto("/join")
    pupil.keyboard.type(page.inner_text("[data-join-code]").lower() + "\n")
    pupil.fill("#challenger", "Bo")
    pupil.keyboard.press("Enter")
    expect(page.locator("#joined")).to_have_text("Bo")
    page.click("text=Go to the round")

    pupil.wait_for_selector("#rival")
    wrong_sum, pair = list(wrong_pairs(1).items())[5]
    pupil.context.set_offline(True)
    click_move(pupil, pair)
    expect(pupil.locator("#message.refused")).to_contain_text(wrong_sum.split()[0])
    pupil.context.set_offline(False)
    expect(page.locator("#wrong-sums li")).to_have_text(f"{wrong_sum} 1 player, 1 try")
    store_moves(pupil, 1, eager_line(THIRTEENS, 1)[0][:1], "thirteens")
    expect(page.locator("[data-entry]")).to_have_attribute("data-progress", "50")


@pytest.mark.slow
@pytest.mark.lively
def test_the_next_person_at_a_tablet_gets_their_own_game_in_every_tab(new_page, page):
    link = page.request.post(f"/monte-carlo/{DEAL}/challenge").url
    (tablet,) = members(new_page, link, ["Ana"])
    left_open = tablet.context.new_page()
    left_open.goto(f"/monte-carlo/{DEAL}")
    for move in LINE[:2]:
        click_move(left_open, move)
    expect_board(left_open, "version", 2)

    tablet.goto(link)
    tablet.click("text=Someone else's turn")
    tablet.click("text=A new player")
    expect(tablet.locator("#challenger")).to_have_value("")
    expect(left_open.locator("#cards-left")).to_have_text("52 cards left")
    tablet.fill("#challenger", "Bo")
    tablet.keyboard.press("Enter")
    click_move(tablet, LINE[0])
    expect_board(tablet, "version", 1)
    wait_in_page(tablet, "!Object.keys(localStorage).some((key) => key.startsWith('move:'))")
    assert stored_log(tablet, DEAL) == LINE[:1]

    tablet.goto(f"/turns?back=/monte-carlo/{DEAL}")
    tablet.click("button >> text=Ana")
    for tab in (tablet, left_open):
        expect(tab.locator("#cards-left")).to_have_text("48 cards left")
    assert stored_log(tablet, DEAL) == LINE[:2]
