"""Every page and panel, at every size of screen and text: nothing hidden, tiny or overlapping."""

import re

import pytest

from tests.browser.playing import LOOKING, SIZES, card, faults
from tests.browser.tours import ENGLISH_LOOKS, SAMPLE, TOURS, each_look, with_a_record


@pytest.mark.sweep("pages")
@pytest.mark.parametrize("tour", TOURS)
def test_every_control_can_be_hit_and_every_word_read(new_page, tour, full):
    page = with_a_record(new_page(SIZES[0], reduced_motion="reduce"))
    seen = {
        (name, *look): faults(page)
        for name in tour(page, new_page)
        for look in each_look(page, ENGLISH_LOOKS if full else SAMPLE)
    }
    assert {where: found for where, found in seen.items() if found} == {}


def test_the_check_sees_a_covered_link(page):
    page.goto("/simple-pairs/rules")
    page.evaluate(
        "Object.assign(document.querySelector('h1').style, {position: 'fixed', inset: 0})"
    )
    assert any(fault.startswith("can't be hit: A  Play") for fault in faults(page))


def test_large_print_shows_larger_faces_and_text(page):
    def look():
        page.goto("/monte-carlo/1")
        pack = "card => getComputedStyle(card.firstChild, '::before').borderImageSource"
        return re.search(r"(\w+)\.svg", card(page, "7H").evaluate(pack))[1], page.evaluate(
            "getComputedStyle(document.body).fontSize"
        )

    assert look() == ("full", "16px")
    page.goto("/preferences")
    page.check("text=Large print")
    page.click("header >> text=Play")
    page.wait_for_selector("#board")
    assert look() == ("giant", "20px")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert faults(page) == []


def test_the_check_outlasts_a_control_s_pause_and_still_sees_one_that_is_covered(page):
    """A reply can start the pause at any moment, such as the one just before the look."""
    page.goto(page.request.post("/spanish-monte/tables").url)
    page.wait_for_selector("#cut")
    pause = "document.getElementById('menu').dispatchEvent(new Event('close'))"
    assert page.evaluate(f"{pause}, ({LOOKING})()") == []
    page.evaluate("document.getElementById('cut').style.pointerEvents = 'none'")
    assert [fault.partition(",")[0] for fault in faults(page)] == [
        "can't be hit: BUTTON cut Cut the pack"
    ]
