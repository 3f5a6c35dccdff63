import io

import pytest
from PIL import Image

from tests.lines import WINS
from tests.markup import cards, having, words

pytestmark = pytest.mark.anyio
DEAL = "/monte-carlo/1"


async def test_the_tracker_counts_each_rank(me):
    await me.post("/preferences", data={"tracker": "on"})
    text = words(await me.move(DEAL, "7H-7C"))
    assert "7 : 2 gone, 0 on the table, 2 in the stock" in text
    assert "K : 0 gone, 4 on the table, 0 in the stock" in text


async def test_preferences_are_saved_one_by_one(me):
    await me.post("/preferences", data={"theme": " Dark", "classic": ["off", "on"]})
    saved = await me.post("/preferences", data={"tracker": "off", "back": DEAL})
    page = await me.get(saved.headers["location"])
    assert 'data-theme="dark"' in page.text
    assert 'id="tracker"' not in page.text
    assert [element["data-move"] for element in having(page, "data-move")] == ["stock"]


async def test_a_bad_preference_is_named_and_saves_nothing(me):
    reply = await me.post("/preferences", data={"sounds": "on", "theme": "pink"})
    assert reply.status_code == 422
    assert "The theme must be auto, light or dark." in words(reply)
    assert "sounds" not in having(await me.get("/stats"), "data-prefers")[0]["data-prefers"]


async def test_preferences_lead_back_only_to_this_site(me):
    reply = await me.post("/preferences", data={"back": "//other.test"})
    assert reply.headers["location"] == "/"


async def test_kings_leave_only_after_a_move(me):
    await me.post("/preferences", data={"kings_at_once": "on"})
    assert "KD" in cards(await me.get("/thirteens/1"))
    assert len(cards(await me.move("/thirteens/1", "JD-2D"))) == 19
    assert len(cards(await me.move("/thirteens/1", "undo"))) == 25


async def test_a_link_unfolds_with_its_opening_picture(me):
    tags = {tag["property"]: tag["content"] for tag in having(await me.get(DEAL), "property")}
    assert tags["og:title"].startswith("Monte Carlo, deal 1")
    assert "Monte Carlo Solitaire: can you" in (await me.get("/monte-carlo/660664260")).text
    picture = await me.get(tags["og:image"])
    assert Image.open(io.BytesIO(picture.content)).size == (1200, 630)
    assert picture.content != (await me.get("/monte-carlo/2/picture.png")).content


async def test_the_shared_result_names_no_card(me):
    deal, line = WINS[0]
    (boast,) = (it for it in having(await me.play(deal, line), "id") if it["id"] == "boast")
    assert boast["value"].startswith(f"I cleared Monte Carlo deal {deal}: {len(line)} moves")


async def test_the_manifest_has_its_icons(me):
    for icon in (await me.get("/manifest.webmanifest")).json()["icons"]:
        width, height = Image.open(io.BytesIO((await me.get(icon["src"])).content)).size
        assert f"{width}x{height}" == icon["sizes"]


async def test_static_files_are_cached_for_good_only_under_their_fingerprint(me):
    script = having(await me.get(DEAL), "src")[1]["src"]
    reply = await me.get(script)
    assert "immutable" in reply.headers["cache-control"]
    assert "set-cookie" not in reply.headers
    old = await me.get("/static/0123456789/vendor/htmx.min.js")
    assert (old.status_code, old.headers["cache-control"]) == (200, "no-cache")
