"""The table under latency, lost replies and a lost network."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.engine.game import Game
from app.engine.moves import cards_of
from tests.browser.playing import add_latency, card, click_move, expect_board, tap_at_full_speed
from tests.lines import MONTE_CARLO, WINS

FACES = "(cards) => cards.map((card) => card.dataset.card)"


@pytest.fixture
def page(new_page):
    """With motion, but no service worker: as one takes over, a request can slip past `route`."""
    return new_page(reduced_motion="no-preference")


@pytest.mark.slow
def test_a_whole_game_at_full_speed_under_latency_loses_no_move(page):
    deal, line = WINS[0]
    page.goto(f"/monte-carlo/{deal}")
    add_latency(page, 300)
    tap_at_full_speed(page, line)
    expect_board(page, "status", "won")
    expect_board(page, "version", len(line))
    page.reload()
    expect_board(page, "version", len(line))


@pytest.mark.slow
def test_a_pair_leaves_before_the_server_answers_and_returns_if_refused(page):
    page.goto("/monte-carlo/1")
    page.request.post("/monte-carlo/1/moves", form={"move": "5H-5S"})
    held = []
    page.route("**/moves", lambda route: held.append(route))
    click_move(page, "7H-7C")
    expect(card(page, "7H")).to_be_hidden()
    expect(page.locator("#connection")).to_have_text("Saving…")
    held[0].continue_()
    expect(card(page, "7H")).to_be_visible()
    expect(page.locator("#message")).to_contain_text("another tab")
    expect(card(page, "5H")).to_have_count(0)


def test_a_wrong_second_card_explains_and_becomes_the_selection(page):
    page.goto("/monte-carlo/1")
    click_move(page, "JD-JC")
    expect(page.locator("#message")).to_have_text("Those Jacks don't touch.")
    card(page, "7H").click()
    expect(page.locator("#announcer")).to_have_text("The Jack and the seven are not a pair.")
    card(page, "7C").click()
    expect_board(page, "version", 1)


def test_moves_made_offline_are_kept_and_sent(page):
    page.goto("/monte-carlo/1", wait_until="networkidle")
    page.context.set_offline(True)
    for move in ("7H-7C", "5H-5S", "stock"):
        click_move(page, move)
    expect(page.locator("#connection")).to_contain_text("3 moves are not saved yet")
    expect_board(page, "version", 0)
    page.context.set_offline(False)
    expect_board(page, "version", 3)
    expect(page.locator("#connection")).to_be_empty()


@pytest.mark.slow
def test_moves_outlast_a_server_restart(page, server):
    page.goto("/monte-carlo/1", wait_until="networkidle")
    server.kill()
    click_move(page, "7H-7C")
    expect(page.locator("#connection")).to_contain_text("not saved yet")
    server.start()
    expect_board(page, "version", 1)


def test_an_undo_whose_reply_is_lost_is_played_once(page):
    page.goto("/monte-carlo/1")
    click_move(page, "7H-7C")
    click_move(page, "5H-5S")
    expect_board(page, "version", 2)
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    click_move(page, "undo")
    expect_board(page, "version", 3)
    expect(page.locator("[data-card]")).to_have_count(23)


def test_dragging_a_card_onto_its_partner(page):
    page.goto("/monte-carlo/1")
    card(page, "7H").drag_to(card(page, "7C"))
    expect_board(page, "version", 1)
    click_move(page, "5H-5S")
    expect_board(page, "version", 2)


def test_the_preview_shows_where_cards_will_land(page):
    page.goto("/monte-carlo/1")
    click_move(page, "7H-7C")
    expect_board(page, "version", 1)
    page.hover("#stock")
    expect(page.locator("#cards [data-down]")).to_have_count(2)
    previewed = card(page, "5H").bounding_box()
    meeting = page.locator("[data-ui-would-meet]").evaluate_all(FACES)
    showing = set(page.locator("[data-card]").evaluate_all(FACES))
    page.click("#stock")
    expect_board(page, "version", 2)
    assert card(page, "5H").bounding_box() == previewed
    moves = Game.replay(MONTE_CARLO, 1, ["7C-7H", "stock"]).legal
    pairs = [cards_of(move) for move in moves if showing.issuperset(cards_of(move))]
    assert set(meeting) == {name for pair in pairs for name in pair} != set()


@pytest.mark.slow
def test_a_move_is_retried_while_the_database_is_locked(page, server):
    page.goto("/monte-carlo/1")
    with closing(
        sqlite3.connect(server.env["MONTE_DATABASE_URL"].removeprefix("sqlite:///"))
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        click_move(page, "7H-7C")
        expect(page.locator("#connection")).to_contain_text("can't reach its database")
    expect_board(page, "version", 1)


def test_a_good_pair_waiting_behind_a_refused_one_is_played(page):
    page.goto("/monte-carlo/1", wait_until="networkidle")
    page.context.set_offline(True)
    for move in ("7H-7C", "stock", "JD-JS", "9H-9S", "stock"):
        click_move(page, move)
    page.context.set_offline(False)
    expect_board(page, "version", 4)
    expect(card(page, "9H")).to_have_count(0)
    expect(card(page, "JD")).to_be_visible()


def test_a_stale_tab_plays_nothing_on_a_board_that_it_never_showed(page):
    page.goto("/monte-carlo/1", wait_until="networkidle")
    for move in ("QC-QD", "7H-7C", "5H-5S"):
        page.request.post("/monte-carlo/1/moves", form={"move": move})
    add_latency(page, 300)
    tap_at_full_speed(page, ["QC-QD", "stock"])
    expect(page.locator("#message")).to_contain_text("1 later move was not played")
    expect_board(page, "stock", 27)


def test_a_move_in_a_game_under_other_rules_is_not_retried(page, server):
    page.goto("/monte-carlo/424242")
    page.click("[data-action=hint]")
    expect_board(page, "version", 1)
    with (
        closing(
            sqlite3.connect(server.env["MONTE_DATABASE_URL"].removeprefix("sqlite:///"))
        ) as other,
        other,
    ):
        other.execute("UPDATE games SET rules_version = 99 WHERE deal = '424242'")
    for hinted in page.locator("[data-card][data-hint]").all():
        hinted.click()
    expect(page.locator("#reason")).to_contain_text("left untouched")
    assert "424242" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_page_from_before_an_upgrade_saves_its_moves_and_reloads(page):
    def from_another_release(route):
        reply = route.fetch()
        route.fulfill(
            response=reply, body=reply.text().replace('data-release="', 'data-release="0')
        )

    page.route("**/monte-carlo/1", from_another_release, times=1)
    page.goto("/monte-carlo/1")
    page.context.set_offline(True)
    for move in ("7H-7C", "5H-5S"):
        click_move(page, move)
    with page.expect_navigation():
        page.context.set_offline(False)
    expect_board(page, "version", 2)
