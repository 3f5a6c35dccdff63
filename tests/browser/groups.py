"""Setting up groups behind a page's back, and the tours of their pages."""

from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from app.solver import coach
from tests.browser.playing import store_moves
from tests.lines import wrong_pairs

NAMES = ("Anastasia Quintero", "Зоя", "李明", "نور")  # in no language that a tour looks for


def new_group(page, **fields):
    return page.request.post("/challenges", form={"level": "easy", **fields}).url


def members(new_page, link, names=NAMES):
    """Join each name to a group from a browser of its own, and return those."""
    pages = [new_page() for _ in names]
    for page, name in zip(pages, names, strict=True):
        assert page.request.post(f"{link}/join", form={"name": name}).ok
    return pages


def deal_at(url):
    """The game and the number of the deal at an address, and a line that wins it."""
    game, deal = url.partition("?")[0].split("/")[-2:]
    return game, int(deal), list(coach.solve_deal(GAMES[game], int(deal)).moves)


def a_family(page, new_page):
    page.goto("/challenges/new")
    page.click("#new-group summary")
    yield "a new group"
    link = new_group(page, title="Семья Ивановых из Севильи", name="Мама", race="on")
    page.goto(link)
    yield "an empty lobby"
    ana, bo, grandma = members(new_page, link, NAMES[:3])
    page.reload()
    yield "a lobby"
    page.request.post(f"{link}/start")
    game, deal, line = deal_at(page.request.get(f"{link}/play").url)
    page.wait_for_selector("#race")
    store_moves(bo, deal, line[:4], game)
    store_moves(ana, deal, line, game)
    expect(page.locator("#race [data-won]")).to_contain_text("Anastasia")
    yield "a race"
    store_moves(page, deal, line, game)
    page.reload()
    yield "second in a race"
    page.goto(link)
    page.click("#stop summary")
    yield "ending a race"
    page.request.post(f"{link}/end")
    game, deal, line = deal_at(page.request.get("/monte-carlo/daily").url)
    for player, moves in ((ana, line), (bo, line[:3]), (page, [line[0], "undo", *line])):
        store_moves(player, deal, moves, game)
    grandma.request.post(f"{link}/dailies", form={"dailies": "off"})
    for address in (link, f"{link}/today", f"{link}/rematch", "/challenges", "/games"):
        page.goto(address)
        yield address


def a_class(page, new_page):
    switches = dict.fromkeys(("maker_watches", "maker_deals", "hides_ranking"), "on")
    link = new_group(page, title="Класс 4", game="thirteens", **switches)
    page.goto(link)
    yield "an empty class"
    ana, bo, *_ = members(new_page, link)
    page.goto(page.request.post(f"{link}/invite").url)
    yield "the code"
    game, deal, line = deal_at(ana.request.get(f"{link}/play").url)
    wrong = list(wrong_pairs(deal).values())
    for pupil, tries in ((ana, wrong[5:7]), (bo, wrong[5:9])):
        form = {"tries": " ".join(f"0:{pair}" for pair in tries)}
        assert pupil.request.post(f"/{game}/{deal}/tries", form=form).ok
    store_moves(ana, deal, line, game)
    store_moves(bo, deal, line[:3], game)
    page.goto(link)
    page.click("#discreet summary")
    yield "each pupil"
    for address in (link, f"{link}/options", "/join?code=234+567"):
        page.goto(address)
        yield address
    page.goto(f"/turns?back=/{link.split('/', 3)[3]}")
    page.click("main .primary")
    page.wait_for_selector("#join")
    yield "a pupil's invitation"
    page.fill("#challenger", "Ян")
    page.click("#join button")
    page.wait_for_selector("#rival")
    store_moves(page, deal, line, game)
    for address in (page.url, link, "/turns"):
        page.goto(address)
        yield f"a pupil at {address}"
