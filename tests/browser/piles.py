"""Playing a game that builds, in a browser page."""

from app.engine.moves import ends
from tests.browser.playing import card

READ = """() => [...document.querySelectorAll("[data-stack]")]
    .sort((one, other) => one.dataset.stack - other.dataset.stack)
    .map((pile) => [...pile.querySelectorAll(`[data-pile="${pile.dataset.stack}"]`)]
        .map((card) => card.dataset.card ?? "??"))"""


def piles(page):
    return page.evaluate(READ)


def piles_of(game):
    piles = zip(game.rules.piles, game.rules.view(game.state).piles, strict=True)
    return [list(cards[-pile.shows :]) for pile, cards in piles if pile.shows]


def reach(page, version):
    """Like `expect_board`, but it looks at every frame: a whole game has a hundred of these."""
    assert page.evaluate(
        """async (version) => {
            const isThere = () => document.getElementById("board").dataset.version === version;
            for (const end = Date.now() + 15_000; !isThere() && Date.now() < end; ) {
                await new Promise(requestAnimationFrame);
            }
            return isThere();
        }""",
        str(version),
    )


def choices(page):
    return page.locator("[data-card][data-moves]").evaluate_all(
        "(cards) => Object.fromEntries(cards.map(({dataset}) => [dataset.card, dataset.moves]))"
    )


def named(page, name):
    """The card that a move calls so."""
    face, _, pile = name.partition("@")
    return page.locator(f'[data-card="{face}"]' + (f'[data-pile="{pile}"]' if pile else "")).last


def target(page, move):
    """The last card of the pile that a move leads to, or its slot."""
    name, place = ends(move)
    if place == "home":
        return page.locator(f".foundation.{name[1]} > :last-child")
    if place == "cell":
        return page.locator(".cell > .slot:last-child").first
    return page.locator(f"#pile{place} > :last-child") if place.isdigit() else card(page, place)


def drag(page, one, other):
    one.wait_for()
    for element, then in ((one, page.mouse.down), (other, page.mouse.up)):
        box = element.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 6, steps=2)
        then()


def tap(page, move):
    """With one press if that is the card's best place, or else by dragging."""
    name, _ = ends(move)
    if not name:
        page.click(f'[data-move="{move}"]')
        return
    target(page, move).wait_for()  # it may be a card that the server has yet to turn up
    moves = page.locator(f'[data-card="{name}"][data-moves*="{move}"]').get_attribute("data-moves")
    if moves.split()[0] == move:
        card(page, name).click()
    else:
        drag(page, card(page, name), target(page, move))
