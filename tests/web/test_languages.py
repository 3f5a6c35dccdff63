import pytest

from tests.lines import LOSSES, WINS
from tests.markup import HX, having, words

pytestmark = pytest.mark.anyio
DEAL = "/monte-carlo/1"
MEXICO = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.8"}


def spoken(response):
    return having(response, "lang")[0]["lang"]


@pytest.fixture
def ana(new_browser):
    browser = new_browser()
    browser.headers.update(MEXICO)
    return browser


async def test_the_best_match_for_the_browser_is_spoken(me):
    for header, language in {
        "es-MX": "es",
        "ES_es": "es",
        "es-419, en;q=0.5": "es",
        "fr-CA, fr;q=0.9, es;q=0.8, en;q=0.7": "es",
        "en;q=0.4, es ; q=0.6": "es",
        "en-US,es;q=0.9": "en",
        "es;q=0, de": "en",
        "es-ZZ": "es",
        "est, *": "en",
        ";;,q=x,es;q=banana": "en",
        "": "en",
        "xx," * 2000: "en",
    }.items():
        page = await me.get("/games", headers={"Accept-Language": header})
        assert spoken(page) == page.headers["content-language"] == language, header


async def test_the_preference_outranks_the_browser_on_every_kind_of_reply(
    me, ana, app, monkeypatch
):
    await ana.post("/preferences", data={"language": "en"})
    await me.post("/preferences", data={"language": " ES "})
    table = (await me.post("/spanish-monte/tables")).headers["location"]
    for browser, language in ((me, "es"), (ana, "en")):
        replies = [await browser.get(path) for path in (DEAL, "/nowhere", "/offline", table)]
        replies += [await browser.move(DEAL, move) for move in ("7H-7C", "JD-JC", "what")]
        replies += [await browser.get(table, headers=HX), await browser.put(DEAL)]
        replies.append(await browser.post(f"{DEAL}/moves", content=b"x" * 5000))
        with monkeypatch.context() as patch:
            patch.setattr("app.store.lanes.WAIT_SECONDS", -1)
            replies.append(await browser.get("/stats"))
        assert replies[-1].status_code == 503
        for reply in replies:
            assert spoken(reply) == language, reply.url
            assert "accept-language, cookie" in reply.headers["vary"].lower()
    await ana.post("/preferences", data={"language": "auto"})
    assert spoken(await ana.get(DEAL)) == "es"
    refused = await me.post("/preferences", data={"language": "fr"})
    assert (refused.status_code, "debe ser auto, en o es" in words(refused)) == (422, True)


@pytest.mark.parametrize("path", [DEAL, "/stats?game=nestor&back=/nestor/5", "/thirteens/rules"])
async def test_the_switch_names_the_other_language_and_keeps_the_page(me, path):
    page = await me.get(path)
    assert "Español" in words(page)
    back = [field["value"] for field in having(page, "name") if field["name"] == "back"][-1]
    switched = await me.post("/preferences", data={"language": "es", "back": back})
    assert switched.headers["location"] == path
    assert "English" in words(await me.get(path))


async def test_the_switch_on_the_answer_to_a_form_leads_back_to_the_form(me):
    await me.get("/record")
    page = await me.post("/record/link", headers={"Referer": "http://monte.test/record?back=/a"})
    assert having(page, "name")[-2]["value"] == "/record?back=/a"


@pytest.mark.parametrize("back", ["//other.test", "/\\other.test", "https://other.test", "/a\n/b"])
async def test_the_switch_leads_to_no_other_site(me, back):
    reply = await me.post("/preferences", data={"language": "es", "back": back})
    assert reply.headers["location"] == "/"


async def test_genders_and_plurals_agree(ana):
    for path, move, reason in (
        (DEAL, "JD-JC", "Esas jotas no se tocan."),
        (DEAL, "2D-2S", "Esos doses no se tocan."),
        (DEAL, "JD-7H", "El siete y la jota no forman pareja."),
        ("/nestor/1", "JD", "La jota de diamantes está tapada."),
        ("/nestor/1", "2D", "El dos de diamantes está tapado."),
    ):
        assert reason in words(await ana.move(path, move))
    assert "1 ganada 1 partida 1 seguida" in words(await ana.play(*WINS[0]))
    assert "2 ganadas 2 partidas 2 seguidas" in words(await ana.play(*WINS[1]))


async def test_dates_and_numbers_are_written_the_local_way(me):
    for header, number, month in (
        ("en-US", "100,000,000", "March 2026 M Monday"),
        ("es-MX", "100,000,000", "Marzo de 2026 D domingo"),
        ("es-ES", "100.000.000", "Marzo de 2026 L lunes"),
    ):
        me.headers["Accept-Language"] = header
        assert number in words(await me.get("/monte-carlo/0"))
        assert month in words(await me.get("/monte-carlo/calendar?month=2026-03"))
        assert "123456789" in words(await me.get("/monte-carlo/123456789"))


async def test_what_programs_read_is_the_same_in_every_language(me, monkeypatch):
    # However busy the machine is, so that both pages have the deal's difficulty.
    monkeypatch.setattr("app.services.solitaire.dealing._PATIENCE", 60)
    await me.play(*LOSSES[0])
    await me.post(f"{DEAL}/hint")
    table = (await me.post("/spanish-monte/tables")).headers["location"]
    await me.post(f"{table}/actions", data={"action": "cut"})

    def interface(page):
        found = having(page, "id") + having(page, "class") + having(page, "name")
        return [
            {k: v for k, v in element.items() if k.startswith("data-") or k in ("href", "action")}
            for element in found
        ]

    lost = f"/monte-carlo/{LOSSES[0][0]}"
    for path in (DEAL, lost, f"{lost}/review", "/nestor/1", "/stats", "/history", table):
        assert interface(await me.get(path, headers=MEXICO)) == interface(await me.get(path)), path
    for path in ("/record/monte.json", "/record/history.csv"):
        assert (await me.get(path, headers=MEXICO)).text == (await me.get(path)).text


async def test_a_cached_answer_serves_each_language(me, ana):
    assert "then consolidate" in words(await me.post(f"{DEAL}/hint", headers=HX))
    hinted = await ana.post(f"{DEAL}/hint", headers=HX)
    assert ("pulsa Juntar" in words(hinted), "Take" in hinted.text, "of hearts" in hinted.text) == (
        True,
        False,
        False,
    )
    for path in (f"{DEAL}/picture.png", "/manifest.webmanifest", "/offline"):
        english, spanish = await me.get(path), await ana.get(path)
        assert english.content != spanish.content
        assert "accept-language" in spanish.headers["vary"].lower()
    worker = await ana.get("/service-worker.js?language=es")
    assert worker.content == (await me.get("/service-worker.js")).content
    assert (worker.status_code, worker.headers["cache-control"]) == (200, "no-cache")


async def test_people_at_one_table_each_read_their_own_language(me, ana, rows, monkeypatch):
    path = (await me.post("/spanish-monte/tables", data={"bots": "0"})).headers["location"]
    await ana.post(f"{path}/actions", data={"action": "sit", "name": "Top {card} <b>"})
    for action in ("start", "cut"):
        await me.post(f"{path}/actions", data={"action": action})
    mine, hers = await me.get(path), await ana.get(path)
    assert {"You", "Owl", "Bull", "{card}"} <= set(words(mine).split())
    assert {"Tú", "Búho", "Toro", "Visitante"} <= set(words(hers).split())
    suits = {"coins": "oros", "cups": "copas", "swords": "espadas", "clubs": "bastos"}
    for card in having(hers, "data-suit"):
        assert card["aria-label"].endswith(f" de {suits[card['data-suit']]}")
    await me.post(f"{path}/actions", data={"action": "end"})
    monkeypatch.setattr("app.web.streams._IDLE_SECONDS", -1)
    stream = await ana.get(f"{path}/events")
    assert "Clasificación final" in stream.text
    await ana.post("/record/delete", data={"confirm": "yes"})
    assert "Someone" in words(await me.get(path))
    assert [member["name"] for member in await rows("members")] == ["", ""]
