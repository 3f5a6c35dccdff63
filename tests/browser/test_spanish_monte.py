import pytest
from playwright.sync_api import expect

from app.engine.spanish_monte.pack import PACK
from tests.browser.playing import SIZES, faults, misfits, violations
from tests.servers import Server


@pytest.fixture
def two_workers(chromium, sqlite_url):
    with Server(sqlite_url, workers=2) as server:
        yield server


def expect_phase(page, phase):
    expect(page.locator("#table")).to_have_attribute("data-phase", phase)


@pytest.mark.slow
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
    for coup in (1, 2):
        ana.click("#cut")
        bo.click("#odds-1")
        cy.fill("#stake", "2")
        ana.click("#bet-top")
        expect(cy.locator(f"#marker-{coup}-0")).to_be_visible()
        expect(cy.locator("#stake")).to_be_focused()
        expect(cy.locator("#stake")).to_have_value("2")
        if coup == 1:
            server.kill()
            expect(cy.locator("#connection")).to_contain_text("Reconnecting")
            server.start()
            expect(cy.locator("#connection")).to_be_empty()
        if coup == 2:
            cy.reload()
        cy.click("#bet-bottom")
        for page in (ana, cy):
            page.click("#ready")
        for page in pages:
            page.click("#next")
    for page in pages:
        expect(page.locator("#table")).to_have_attribute("data-coup", "3")
    steps = [(ana, "cut"), (bo, "odds"), (ana, "ready"), (cy, "ready")]
    for page, action in 4 * [*steps, *((page, "next") for page in pages)]:
        do(page.request, ana.url, action, to="1")
    expect(ana.locator("[data-you][data-banker]")).to_be_visible()
    for page in (bo, cy):
        expect(page.locator("[data-banker]")).to_contain_text("Ana")


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_nine_seats_fit_and_a_coup_is_played_by_keyboard(new_page, size):
    page = new_page(size, reduced_motion="reduce", color_scheme=["light", "dark"][size[0] > 999])
    page.goto(page.request.post("/spanish-monte/tables", form={"bots": "8"}).url)
    page.focus("#cut")
    for phase, control in (("cut", "#cut"), ("bets", "#stake"), ("bets", "#ready")):
        expect_phase(page, phase)
        expect(page.locator(control)).to_be_focused()
        assert misfits(page) == violations(page) == []
        expect(page.locator("[data-ui-arming]")).to_have_count(0)
        for key in ["Enter", "Tab", "Tab", "Enter"] if control == "#stake" else ["Enter"]:
            page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("Your score is")
    expect_phase(page, "gate")
    for panel in ("odds", "menu"):
        page.click(f"header [popovertarget={panel}]")
        assert violations(page) == []
        page.keyboard.press("Escape")


@pytest.mark.slow
def test_a_coup_without_javascript(new_page):
    page = new_page(java_script_enabled=False, reduced_motion="reduce")
    page.goto("/spanish-monte")
    for control in ("text=Play now", "#cut", "#bet-top", "#ready"):
        page.click(control)
    expect_phase(page, "gate")


@pytest.mark.lively
def test_a_double_click_on_the_cut_places_no_bet(page):
    page.goto(page.request.post("/spanish-monte/tables").url)
    page.click("#cut")
    expect_phase(page, "bets")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.click("#ready")
    expect_phase(page, "gate")
    expect(page.locator(".marker[data-from='0']")).to_have_count(0)


@pytest.mark.parametrize("arrives", [True, False])
def test_a_cut_that_is_answered_before_htmx_has_come_is_drawn(page, arrives):
    held = []
    page.route("**/htmx.min.js", lambda route: held.append(route), times=1)
    page.goto(page.request.post("/spanish-monte/tables").url, wait_until="domcontentloaded")
    with page.expect_response("**/actions") as answered:
        page.click("#cut")
    answered.value.finished()
    expect_phase(page, "cut")
    held[0].continue_() if arrives else held[0].abort()
    expect_phase(page, "bets")


def do(player, url, action, **fields):
    assert player.post(f"{url}/actions", form={"action": action, **fields}).ok


def with_friends(page, new_page, *names, odds="1"):
    """The page is the host's, who cuts. The first friend banks. Returns at the bets."""
    url = page.request.post("/spanish-monte/tables", form={"name": "Ana", "pace": "relaxed"}).url
    friends = [new_page().request for _ in names]
    for friend, name in zip(friends, names, strict=True):
        do(friend, url, "sit", name=name)
    for player, action in ((page.request, "start"), (page.request, "cut"), (friends[0], "odds")):
        do(player, url, action, to=odds)
    page.goto(url)
    return url, friends


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Jugador {}", "W" * 19 + "{}"], ids=["usual", "longest"])
def test_at_nine_seats_on_a_phone_nothing_hides_the_next_step_or_the_scores(new_page, name):
    page = new_page((360, 640), locale="es", reduced_motion="reduce")
    url, (_, *punters) = with_friends(page, new_page, *map(name.format, range(8)))
    for seat, punter in enumerate(punters, 2):
        do(punter, url, "offer", kind="face", stake="1")
        do(page.request, url, "accept", seat=str(seat))
    do(page.request, url, "bet", layout="top", stake="2")
    for punter in (page.request, *punters):
        do(punter, url, "ready")
    page.route("**/events*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#connection")).to_contain_text("Reconectando")
    expect(page.locator("#status")).to_contain_text("En total")
    expect(page.locator("#next")).to_be_in_viewport(ratio=0.99)
    notice, seats = (page.locator(part).bounding_box() for part in ("#connection", "#seats"))
    assert notice["y"] + notice["height"] <= seats["y"]
    assert page.locator("#log li").text_content().count("apuesta aparte con") == 7


def test_a_stake_past_the_bank_s_cover_can_t_be_sent(page, new_page):
    url, (_, cy, _) = with_friends(page, new_page, "Bo", "Cy", "Di", odds="3")
    do(cy, url, "bet", layout="top", stake="17")
    expect(page.locator("#status")).to_contain_text("up to 3 on top")
    for stake, is_covered in (("3", True), ("4", False), ("2", True)):
        page.fill("#stake", stake)
        expect(page.locator("#bet-top")).to_be_enabled(enabled=is_covered)


@pytest.mark.slow
@pytest.mark.lively
def test_a_tap_meant_for_next_coup_places_no_bet(new_page):
    page = new_page((360, 640), has_touch=True)
    url = page.request.post("/spanish-monte/tables").url
    for action in ("cut", "ready"):
        do(page.request, url, action)
    page.goto(url)
    # In the frame in which the bets come, taps land all over where the button was.
    page.evaluate(
        """() => {
            const {x, y, width, height} = document.getElementById("next").getBoundingClientRect();
            const tap = () => {
                if (!document.getElementById("bet-top")) return requestAnimationFrame(tap);
                for (const across of [0.2, 0.5, 0.9]) {
                    document.elementFromPoint(x + width * across, y + height / 2).click();
                }
                document.getElementById("bet-top").click();  // as Enter would
                document.body.id = "tapped";
            };
            tap();
        }"""
    )
    for action in ("next", "cut"):
        do(page.request, url, action)
    page.wait_for_selector("#tapped")
    page.tap("#stake-5")
    page.tap("#bet-bottom")
    expect(page.locator("#layout-bottom [data-from='0']")).to_have_text("5")


@pytest.mark.slow
def test_leaving_asks_first_and_a_refusal_shows_beside_its_button(new_page):
    page = new_page((360, 640))
    with_friends(page, new_page, "Bo")
    page.click("#open-side-bets")
    page.fill("#side-stake", "")
    page.click("#make-offer")
    expect(page.locator("#do-offer [data-notice]")).to_contain_text("from 1 to 20")
    expect(page.locator("#do-offer [data-notice]")).to_be_in_viewport(ratio=0.9)
    page.click("#side-bets .close")
    page.click("#bet-top")
    page.click("header [popovertarget=menu]")
    page.click("#powers >> text=Leave the table")
    page.route("**/actions", lambda route: route.abort(), times=1)
    page.click("#leave")
    expect(page.locator("#do-leave [data-notice]")).to_contain_text("didn't answer")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("body")).not_to_contain_text("didn't answer")
    page.click("#leave")
    page.click("#return")
    expect(page.locator("[data-you]")).to_have_attribute("data-seat", "0")


def test_a_typed_stake_is_never_changed_behind_the_player_s_back(page, new_page):
    url, (bo,) = with_friends(page, new_page, "Bo")
    page.focus("#stake")
    page.keyboard.type("51")
    page.keyboard.press("Tab")
    do(bo, url, "react", reaction="tears")
    expect(page.locator("[data-reaction]")).to_be_visible()
    page.click("#bet-top")
    expect(page.locator("#notice")).to_contain_text("takes 51 from your purse")
    expect(page.locator("#stake")).to_have_value("51")


@pytest.mark.slow
def test_nine_long_names_and_seven_markers_fit_a_phone(new_page):
    page = new_page((360, 640), reduced_motion="reduce")
    names = ["W" * 20, *(f"Alexandra Quintero {number}" for number in range(7))]
    url, friends = with_friends(page, new_page, *names)
    page.click("#skip")
    for friend in friends[1:]:
        do(friend, url, "bet", layout="top", stake="10")
    expect(page.locator("#layout-top .marker")).to_have_count(7)
    is_whole = """(names) => names.every((name) => [...name.getClientRects()].every(
        (box) => box.right <= name.closest("li").getBoundingClientRect().right))"""
    for width, height in ((640, 360), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        assert misfits(page) == faults(page) == []
        assert page.locator(".name").evaluate_all(is_whole)
        label = page.locator("#layout-top p").bounding_box()
        for part in page.locator("#layout-top :is(.shown, .marker)").all():
            assert part.bounding_box()["y"] >= label["y"] + label["height"] - 1
    do(page.request, url, "end")
    expect_phase(page, "over")
    assert misfits(page) == faults(page) == []


@pytest.mark.slow
def test_reactions_and_a_rematch_arrive_live_for_a_watcher_too(page, new_page):
    url, (bo,) = with_friends(page, new_page, "Bo")
    watcher = new_page()
    watcher.goto(url)
    do(bo, url, "react", reaction="laughter")
    expect(page.locator("#seat-1 [data-reaction]")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("Bo: Laughter")
    do(page.request, url, "end")
    expect_phase(watcher, "over")
    do(bo, url, "again")
    expect(page.locator("#news")).to_contain_text("Bo has opened the next table, and held")
    watcher.click("text=Go to the next table")
    expect(watcher.locator("#seats")).to_contain_text("Ana seat held")
    page.click("#again")
    expect(watcher.locator("#seats")).not_to_contain_text("seat held")


@pytest.mark.slow
def test_the_shower_is_of_the_table_s_pack_and_behind_the_standings(new_page):
    page = new_page(reduced_motion="no-preference")
    url = page.request.post("/spanish-monte/tables", form={"name": "Ana"}).url
    players = [page.request, *(new_page().request for _ in range(3))]
    for player, name in zip(players[1:], "BCD", strict=True):
        do(player, url, "sit", name=name)
    do(page.request, url, "start")
    # Nobody bets, so all four share the win.
    for coup in range(12):
        banker = 1 if coup < 6 else 0
        do(players[banker - 1], url, "cut")
        do(players[banker], url, "odds", to="1")
        for player in players[:banker] + players[banker + 1 :]:
            do(player, url, "ready")
        for player in players[coup == 11 :]:
            do(player, url, "next")
    page.goto(url)
    page.click("#next")
    page.wait_for_selector(".shower")
    cards, layers = page.evaluate(
        """() => [
            [...document.querySelectorAll(".shower .face")].map((face) => face.className),
            [".shower", ".roster"].map(
                (part) => +getComputedStyle(document.querySelector(part)).zIndex),
        ]"""
    )
    assert sorted(cards) == sorted(f"face rank-{rank} {suit} spanish" for rank, suit in PACK)
    assert layers[0] < layers[1]


@pytest.mark.slow
def test_without_javascript_a_watcher_follows_and_a_panel_stays_open(new_page):
    host = new_page().request
    url = host.post("/spanish-monte/tables").url
    page = new_page(java_script_enabled=False)
    page.goto(url)
    do(host, url, "cut")
    expect_phase(page, "bets")
    page.click("#open-take-seat")
    page.fill("#name", "Fox")
    page.click("#sit")
    expect(page.locator("#take-seat")).to_contain_text("Monte itself uses the name")
    expect(page.locator("meta[http-equiv=refresh]")).to_have_count(0)
    page.click("#take-seat .close")
    expect(page.locator("meta[http-equiv=refresh]")).to_have_count(1)


def test_a_refusal_on_a_whole_page_outlasts_the_stream(page, new_page):
    url, (bo,) = with_friends(page, new_page, "Bo")
    # Play again is posted as a plain form, so its refusal comes as a page.
    page.evaluate(
        """() => {
            const form = document.getElementById("do-ready");
            form.elements.action.value = "again";
            form.submit();
        }"""
    )
    page.wait_for_url("**/actions")
    do(bo, url, "react", reaction="tears")
    expect(page.locator("[data-reaction]")).to_be_attached()
    expect(page.locator("#notice")).to_contain_text("finished match", timeout=1000)
