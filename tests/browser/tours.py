"""Tours that visit every page and panel, in any language, and yield the name of each."""

from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from app.solver import coach
from tests.browser.groups import a_class, a_family
from tests.browser.playing import SIZES, click_move, expect_board, store_moves
from tests.lines import LOSSES, WINS

PHONE, LAPTOP, SIDEWAYS = SIZES
# In this order the screen and the font take turns to change, since each change costs a layout.
MAIN_LOOKS = [(PHONE, 16), (PHONE, 32), (LAPTOP, 32), (LAPTOP, 16), (SIDEWAYS, 16), (SIDEWAYS, 32)]
LOOKS = [*MAIN_LOOKS, (PHONE, 22)]
# Spanish, whose words are longer, is tried in all the main ones.
ENGLISH_LOOKS = [(PHONE, 16), (PHONE, 22), (PHONE, 32), (LAPTOP, 16), (SIDEWAYS, 16)]
SAMPLE = [(PHONE, 32), (LAPTOP, 16), (SIDEWAYS, 16)]
(WON, WINNING), (LOST, LOSING) = WINS[0], LOSSES[1]
PUZZLE, DEAD_END = 2, ("8C-8S", "QD-QH", "stock")


def each_look(page, looks):
    """Resizing is much quicker than loading the page again, and no script depends on the size."""
    session = page.context.new_cdp_session(page)
    session.send("Page.enable")
    for (width, height), font in looks:
        if page.viewport_size != (size := {"width": width, "height": height}):
            page.set_viewport_size(size)
        # As the browser's own setting does, which media queries follow too.
        session.send("Page.setFontSizes", {"fontSizes": {"standard": font, "fixed": font}})
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{font}px"
        yield width, height, font
    session.detach()


def pages(page, _new_page):
    replay = page.request.post(f"/monte-carlo/{WON}/replay").url
    page.request.get(f"/monte-carlo/{LOST}/review")
    page.request.post(f"/monte-carlo/{LOST}/solution")
    lobby = page.request.post("/spanish-monte/tables", form={"name": "Anastasia Quintero"}).url
    for path in (
        *(f"/{slug}/{rest}" for slug in GAMES for rest in ("987654321", "rules")),
        *("/milestones", f"/monte-carlo/{LOST}/review?step=3"),
        *(f"/monte-carlo/{deal}" for deal in (WON, LOST, WINS[1][0], 10**20)),
        *(f"/monte-carlo/{LOST}/{rest}" for rest in ("review", "solution", "verdict")),
        *(replay, f"{replay}?step=3", "/monte-carlo/calendar", "/monte-carlo/nonsense"),
        *("/games", "/today", "/stats", "/stats?game=spanish-monte", "/history", "/preferences"),
        *(
            f"/monte-carlo/{rest}"
            for rest in ("learn/3", "puzzles", "puzzles/2", f"mistakes/{LOST}")
        ),
        *("/klondike/puzzles", "/monte-carlo/puzzles?kind=took-too-soon"),
        *("/record", "/privacy", "/private-link-do-not-share", "/offline"),
        *("/spanish-monte", "/spanish-monte/rules", lobby),
    ):
        page.goto(path)
        yield path


def panels(page, _new_page):
    page.goto(f"/monte-carlo/{WINS[1][0]}")
    for panel in ("menu", "deals", "sharing", "keys", "ask-restart", "ask-resign", "give-up"):
        if panel not in ("menu", "sharing", "give-up"):
            page.click("header [popovertarget=menu]")
        page.click("#new-deal button" if panel == "give-up" else f"[popovertarget={panel}]")
        expect(page.locator(f"#{panel}")).to_be_visible()
        yield panel
        while page.locator("dialog:visible").count():
            page.keyboard.press("Escape")
    page.context.set_offline(True)
    page.click("[data-move=undo]")
    expect(page.locator("#connection")).to_contain_text("1")
    for _ in each_look(page, LOOKS[::-1]):  # ending where the tours begin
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
        expect(page.locator(control)).to_have_count(0)  # "#ready" shows before the bet too
    page.request.post(f"{page.url}/actions", form={"action": "end"})
    page.reload()
    yield "the standings"


def friends(page, new_page):
    """Coming and going at a table."""
    url = page.request.post("/spanish-monte/tables", form={"bots": "0", "pace": "relaxed"}).url
    bo, other = new_page().request, new_page().request

    def do(player, action, **fields):
        assert player.post(f"{url}/actions", form={"action": action, **fields}).ok

    do(bo, "sit", name="Anastasia Quintero")
    do(page.request, "start")
    do(page.request, "cut")
    do(other, "claim", member="2")
    page.goto(url)
    yield "a request"
    for panel in ("requests", "ask-leave", "ask-remove"):
        page.goto(f"{url}?panel={panel}")
        expect(page.locator(f"#{panel}")).to_be_visible()
        yield panel
    do(page.request, "end")
    do(bo, "again")
    page.goto(url)
    yield "a rematch"
    page.goto(bo.post("/spanish-monte/tables", form={"bots": "3"}).url)
    yield "watching"
    for panel in ("take-seat", "my-seat"):
        page.locator(f"[value={panel}]:visible").last.click()
        yield panel


def the_record(page, new_page):
    other = new_page()
    store_moves(other, WON, WINNING[:2])
    store_moves(other, LOST, LOSING[:2])
    for button in ("[action*=reset] .button", "[formaction*=delete]", "[action*=link] .primary"):
        page.goto("/record")
        page.click(button)
        page.wait_for_load_state()
        yield button
    page.click("[popovertarget=ask-replace]")
    yield "replacing the link"
    other.goto("/record")
    other.click("[action*=link] .primary")
    page.goto(other.input_value("#private-link"))
    page.wait_for_selector("#merge")
    yield "before a merge"
    page.click("#opening .primary")
    page.wait_for_selector(".done")
    yield "after a merge"
    other.request.post("/record/new-link")
    for path in ("/stats", "/private-link-do-not-share", "/monte-carlo/1"):
        page.goto(path)
        told = "aside.problem, [data-signed-out], #opening .lead + p + p + form"
        expect(page.locator(told)).to_be_visible()
        yield f"signed out at {path}"


def a_challenge(page, new_page):
    """On today's deal, so that its ending has all that one can have."""
    path = page.request.get("/monte-carlo/daily").url.split("/", 3)[3]
    deal, rival = int(path.split("/")[1]), new_page()
    line = coach.solve_deal(GAMES["monte-carlo"], deal).moves
    link = rival.request.post(f"/{path}/challenge", form={"name": "Anastasia Quintero"}).url
    store_moves(rival, deal, [line[0], "undo", *line])
    page.goto(link)
    yield "an invitation"
    page.click("#join button")
    page.wait_for_selector("#rival")
    yield "the result to beat"
    store_moves(page, deal, line[:1])
    page.request.post(f"/{path}/resign")
    page.reload()
    yield "its ending"
    rival.request.post(f"{link}/rematch")
    for address in ("/thirteens/1", f"{link}/replays/1", link, f"{link}/options", "/challenges"):
        page.goto(address)
        yield address


def talking(page, _new_page):
    """What the table says during play."""
    page.goto("/thirteens/1")
    for version, move in enumerate(("2D-JD", "KD", "undo", "stock"), 1):
        click_move(page, move)
        expect_board(page, "version", version)
        yield move
    for control in ("[data-action=hint]", "#peek", "[data-card='7H']", "[data-card='7C']"):
        page.click(control)
        expect_board(page, "version", 5)
        yield control
    page.goto("/monte-carlo/1")
    page.click("[data-action=hint]")
    page.click("#why summary")
    yield "why"
    for path, line in (("learn/1", ("7H-7S", "4D-4S")), ("learn/3", ("AH-AS", "6C-6S", "stock"))):
        page.goto(f"/monte-carlo/{path}")
        for move in line:
            click_move(page, move)
        expect_board(page, "version", len(line))
        yield path
    page.goto("/nestor/1")
    page.locator("[data-card='JD']").dispatch_event("click")
    yield "a covered card"
    page.goto(f"/monte-carlo/puzzles/{PUZZLE}")
    for move in DEAD_END:
        click_move(page, move)
    page.wait_for_selector("#to-choice")
    yield "a puzzle's dead end"


def asking_for_more(page, _new_page):
    """What is a level down; then a newcomer's page, and a table in another look."""
    for path in (f"{WON}", f"{LOST}", f"{LOST}/review"):
        page.goto(f"/monte-carlo/{path}")
        page.click(".more summary")
        yield f"more of {path}"
    look = {"hand": "left", "felt": "blue", "score": "on", "tracker": "on", "clock": "on"}
    page.request.post("/preferences", form=look)
    for path in ("/klondike-3/1", "/monte-carlo/3", f"/monte-carlo/{LOST}"):
        page.goto(path)
        yield f"{path} for the left hand"
    page.context.clear_cookies()
    page.goto("/klondike")
    yield "a game's own page"


TOURS = [
    pages,
    panels,
    talking,
    asking_for_more,
    a_table,
    friends,
    a_challenge,
    a_family,
    a_class,
    the_record,
]


def with_a_record(page):
    for deal, line in (WINS[0], LOSSES[1], (WINS[1][0], WINS[1][1][:3])):
        store_moves(page, deal, line)
    return page
