"""The games with columns or peaks, in Safari's engine and in Firefox."""

import pytest
from selenium.webdriver import ActionChains, Keys

from app.engine.catalogue import GAMES
from tests.browser.test_long_piles import UNREADABLE
from tests.building_lines import greedy_deal, until_finish
from tests.classic_lines import ONE_OF_EACH, winning_line


@pytest.mark.parametrize("slug", ["klondike-3", "la-belle-lucie"])
def test_the_end_of_a_game_is_played_and_finished(tab, slug):
    deal, line = greedy_deal(slug, "won")
    line = [*until_finish(slug, deal, line), "finish"]
    tab.open(f"/{slug}/{deal}")
    for size in ((500, 800), (1200, 800)):
        tab.resize(*size)
        tab.settle()
        assert (tab.run(f"return ({UNREADABLE})()"), tab.faults()) == ([], [])
    tab.store_moves(f"/{slug}/{deal}", line[:-8])
    tab.open_game(f"/{slug}/{deal}", len(line) - 8)
    for version, move in enumerate(line[-8:], len(line) - 7):
        tab.click(f'[data-move="{move}"], [data-moves^="{move}"]')
        tab.find(f'#board[data-version="{version}"]')
    assert tab.find("#ending h2").get_property("textContent") == "You won!"


def test_a_card_is_dragged_and_picked_up_by_key(tab):
    tab.open("/klondike/1")
    tab.click("#cAS")
    tab.find("#cJS")
    tab.settle()
    drag = ActionChains(tab.driver).click_and_hold(tab.find("#cJS")).move_by_offset(-30, 0)
    drag.move_to_element(tab.find("#cQH")).release().perform()
    tab.find('#board[data-version="2"] #cJS[data-pile="0"]')
    tab.find("#c9D").send_keys(Keys.SPACE)
    tab.find('#c9D[aria-pressed="true"]')
    ActionChains(tab.driver).send_keys(*[Keys.LEFT] * 5, Keys.SPACE).perform()
    tab.find('#board[data-version="3"] #c9D[data-pile="1"]')


@pytest.mark.parametrize("slug", ONE_OF_EACH)
def test_each_of_the_other_classics_fits_and_is_won(tab, slug):
    rules, (deal, line) = GAMES[slug], winning_line(slug)
    tab.open(f"/{slug}/{deal}")
    for size in ((500, 800), (1200, 800)):
        tab.resize(*size)
        tab.settle()
        assert (tab.run(f"return ({UNREADABLE})()"), tab.faults()) == ([], [])
    tab.store_moves(f"/{slug}/{deal}", line[:-1])
    tab.open_game(f"/{slug}/{deal}", len(line) - 1)
    if rules.takers:
        tab.click(f'[data-move="{line[-1]}"], [data-moves^="{line[-1]}"]')
    else:
        tab.play(line[-1])
    assert tab.find("#ending h2").get_property("textContent") == "You won!"
