"""Spanish, and a made-up language that is 40% longer than English and has no plain letter."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    SIZES,
    click_move,
    expect_board,
    faults,
    misfits,
    violations,
    wait_for_offline_page,
)
from tests.browser.tours import MAIN_LOOKS, TOURS, each_look, with_a_record
from tests.servers import Server
from tools import catalogues

ACCENTED = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "áƀçđéƒĝĥíĵķĺṁñóṕɋŕšŧúṽŵẋýžÁƁÇĐÉḞĜĤÍĴĶĹṀÑÓṔɊŔŠŦÚṼŴẊÝŽ",
        strict=True,
    )
)
# The site's name, keys, an address, a player's name, short codes, and languages by their own names.
PLAIN = re.compile(r"Monte|Esc|Ctrl|/join|Anastasia Quintero|\b[A-Z2-9]{6}\b|English")
TEXTS = """() => {
    const ours = (element) => element.closest("[lang]").lang === document.documentElement.lang;
    const elements = [...document.querySelectorAll("title, body *:not(noscript)")].filter(ours);
    const own = ({ childNodes }) => [...childNodes].filter((node) => node.nodeType === 3);
    const named = "meta[name=description], meta[property$=title], meta[property$=description],"
        + " meta[property$=alt]";
    return [
        ...elements.flatMap(own).map(({ data }) => data),
        ...elements.flatMap((it) => [it.ariaLabel, it.alt, it.placeholder]),
        ...elements.map((it) => it.getAttribute("title")),
        ...[...document.querySelectorAll("data")].map(({ value }) => value),
        ...[...document.querySelectorAll(named)].map(({ content }) => content),
    ].join(" ");
}"""
WITH_OTHER_LOCALES = """
import pathlib, app.resources
app.resources.LOCALES = pathlib.Path({!r})
"""


def made_up(text):
    def longer(found):
        word = found[0]
        padded = word + "e" * math.ceil(0.4 * len(word))
        return word if word[0] == "{" else "".join(map(ACCENTED.get, padded))

    return re.sub(r"\{.*?\}|[A-Za-z]+", longer, text)


@pytest.fixture(scope="module")
def made_up_server(chromium, tmp_path_factory):
    """It is added as the docs say: a catalogue and rules pages. As Greek, for its dates."""
    folder = tmp_path_factory.mktemp("locales") / "el"
    catalogue = catalogues.Catalog("el", fuzzy=False)
    for message in filter(lambda m: m.id, catalogues.messages_in_sources()):
        text = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
        catalogue.add(message.id, text, context=message.context)
    catalogues.write(folder / "messages.po", catalogue)
    for english in catalogues.OWN_PAGES:
        text, page = (
            english.read_text(encoding="utf-8"),
            folder / english.parent.name / english.name,
        )
        if english.parent.name == "games":
            text = re.sub(r'(?<!from )".*"', lambda quoted: made_up(quoted[0]), text)
        else:
            text = f'<div lang="en">{text}</div>'
        page.parent.mkdir(exist_ok=True)
        page.write_text(text, encoding="utf-8")
    before = WITH_OTHER_LOCALES.format(str(folder.parent))
    with Server(f"sqlite:///{folder.parent / 'monte.db'}", before=before) as server:
        yield server


def english_in(page):
    return re.findall(r"[A-Za-z]{2,}", PLAIN.sub("", page.evaluate(TEXTS)))


@pytest.mark.slow
@pytest.mark.xdist_group("made-up language")  # so that its server starts once
@pytest.mark.parametrize("tour", TOURS)
def test_no_text_bypasses_the_catalogue_and_longer_text_fits(new_page, made_up_server, tour):
    def new_player():
        return new_page(SIZES[0], base_url=made_up_server.url, locale="el", reduced_motion="reduce")

    def trouble():
        # A result, or a hint's whole reason, may take more room than the cards can spare.
        asides = page.locator("dialog:visible, .loss:visible, #why[open], #how-to")
        at_a_table = page.locator("#board, #cloth").count() and not asides.count()
        return english_in(page) + faults(page) + (misfits(page) if at_a_table else [])

    page = with_a_record(new_player())
    assert {name: found for name in tour(page, new_player) if (found := trouble())} == {}


def test_the_check_sees_english(page):
    page.goto("/monte-carlo/1")
    assert {"Consolidate", "hearts", "signup"} <= set(english_in(page))


@pytest.mark.slow
@pytest.mark.parametrize("tour", TOURS)
def test_spanish_fits(new_page, tour, full):
    page = with_a_record(new_page(SIZES[0], locale="es-MX", reduced_motion="reduce"))
    looks = MAIN_LOOKS if full else MAIN_LOOKS[:1]
    seen = {
        (name, *look): faults(page)
        for name in tour(page, new_page)
        for look in each_look(page, looks)
    }
    assert {where: found for where, found in seen.items() if found} == {}


def test_large_print_keeps_the_controls_in_one_row(new_page):
    page = new_page(SIZES[0], locale="es-MX")
    page.request.post("/preferences", form={"large_print": "on"})
    page.goto("/monte-carlo/1")
    assert len({tool.bounding_box()["y"] for tool in page.locator("#moves .tool").all()}) == 1
    assert faults(page) == misfits(page) == []


def test_the_scripts_speak_with_genders_and_plurals(new_page):
    page = new_page(SIZES[0], locale="es-MX")
    page.goto("/monte-carlo/1")
    assert violations(page) == []
    page.context.set_offline(True)
    click_move(page, "JD")
    expect(page.locator("#announcer")).to_have_text("Elegiste la jota de diamantes.")
    click_move(page, "JC")
    expect(page.locator("#message")).to_have_text("Esas jotas no se tocan.")
    click_move(page, "7H")
    expect(page.locator("#message")).to_have_text("La jota y el siete no forman pareja.")
    click_move(page, "7C")
    expect(page.locator("#connection")).to_contain_text("Falta guardar 1 jugada.")
    click_move(page, "QC-QD")
    expect(page.locator("#announcer")).to_have_text(
        "Quitaste la reina de tréboles y la reina de diamantes. Quedan 48 cartas."
    )
    expect(page.locator("#connection")).to_contain_text("Falta guardar 2 jugadas.")


@pytest.mark.slow
def test_a_switch_keeps_the_game_and_reaches_other_tabs_and_the_offline_page(new_page, proxy):
    page = new_page(SIZES[0], base_url=proxy.url, service_workers="allow")
    workers = []
    page.context.on("serviceworker", lambda worker: workers.append(worker))
    page.goto("/monte-carlo/1")
    wait_for_offline_page(page, "en")
    click_move(page, "7H-7C")
    other = page.context.new_page()
    other.goto("/monte-carlo/1")
    page.click("header [popovertarget=menu]")
    page.click("text=Español")
    expect(page.locator("#stock")).to_contain_text("Juntar")
    expect_board(page, "version", 1)
    wait_for_offline_page(page, "es")
    click_move(other, "5H-5S")
    expect(other.locator("[data-move=undo]")).to_have_text("Deshacer")
    expect_board(other, "version", 2)

    proxy.handle = lambda request, forward: None
    page.reload()
    expect(page.locator("#stock")).to_contain_text("Juntar")
    page.goto("/stats")
    expect(page.locator("h1")).to_have_text("No hay conexión con Monte")
    assert len(workers) == 1  # replacing one can hang a page that is loading


@pytest.mark.slow
def test_a_switch_keeps_a_private_link_s_key(new_page):
    laptop, phone = with_a_record(new_page()), new_page(SIZES[0])
    laptop.goto("/record")
    laptop.click("text=Show my private link")
    phone.goto(laptop.input_value("#private-link"))
    expect(phone.locator("#link")).not_to_be_editable()
    phone.click("text=Español")
    phone.click("button:text('Abrir mi perfil')")
    expect(phone.locator("[data-stat=wins]")).to_have_text("1")


def test_a_switch_at_a_table_keeps_the_seat(page):
    page.goto(page.request.post("/spanish-monte/tables").url)
    page.click("header [popovertarget=menu]")
    page.click("text=Español")
    expect(page.locator("#cut")).to_have_text("Cortar la baraja")
