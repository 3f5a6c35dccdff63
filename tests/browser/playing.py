"""Playing in a browser page."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def click_move(page, move):
    if move in ("stock", "undo", "redo"):
        page.click(f'[data-move="{move}"]')
    else:
        for name in move.split("-"):
            card(page, name).click()


def expect_board(page, name, value):
    expect(page.locator("#board")).to_have_attribute(f"data-{name}", str(value))
