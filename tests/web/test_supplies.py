"""What a browser fetches so that it can play by itself."""

import re
import time
from datetime import timedelta

import pytest

from app.engine.catalogue import GAMES
from app.services.solitaire import daily
from app.solver import levels
from app.web.assets import ASSETS, with_imports
from app.web.solitaire.drawing import scripts_of
from tests.lines import MONTE_CARLO
from tests.markup import cards, words

pytestmark = pytest.mark.anyio


async def test_supplies_have_the_game_to_resume_and_two_dailies(me):
    await me.play(1, ["7C-7H", "stock", "undo"])
    deals = (await me.get("/monte-carlo/supplies")).json()["deals"]
    today = daily.today(time.time())
    assert [deal["day"] for deal in deals] == [None, str(today), str(today + timedelta(days=1))]
    assert (deals[0]["version"], deals[0]["trail"]) == (3, "7C-7H stock undo")


async def test_the_edition_follows_the_look_and_the_record(me, friend):
    async def edition(player):
        return (await player.get("/nestor/supplies")).json()["edition"]

    for player in (me, friend):
        await player.play(1, ["7C-7H"])
    seen = [await edition(me), await edition(friend)]
    await me.play(1, ["stock"])
    assert await edition(me) == seen[0]
    for change in ({"language": "es"}, {"four_colours": "on"}):
        await me.post("/preferences", data=change)
        seen.append(await edition(me))
    assert len(set(seen)) == 4


async def test_spare_deals_are_new_of_that_level_and_store_nothing(me, rows):
    found = [(await me.get("/monte-carlo/spares?level=hard")).json() for _ in range(2)]
    deals = {int(spare["path"].split("/")[2]) for spares in found for spare in spares}
    assert len(deals) == 10
    assert {levels.level_of(MONTE_CARLO, deal) for deal in deals} == {"hard"}
    assert await rows("players") == await rows("games") == []


@pytest.mark.parametrize("slug", GAMES)
async def test_a_blank_table_has_no_card_figure_or_name(me, slug):
    await me.post("/monte-carlo/1/challenge", data={"name": "Anastasia"})
    await me.give_up(1, ["7C-7H"])
    page = await me.get(f"/{slug}/blank")
    assert page.status_code == 200 and cards(page) == []
    assert "Anastasia" not in page.text and "in a row" not in words(page)


async def test_the_manifest_has_icons_and_a_shortcut_that_exist(me):
    manifest = (await me.get("/manifest.webmanifest")).json()
    kinds = {(icon["sizes"], icon["purpose"]) for icon in manifest["icons"]}
    assert kinds >= {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
    assert [shortcut["url"] for shortcut in manifest["shortcuts"]] == ["/today"]
    for icon in manifest["icons"]:
        assert (await me.get(icon["src"])).headers["content-type"] == icon["type"]


ANY_TABLE = ",".join({name: 0 for it in GAMES.values() for name in scripts_of(it, "table/deal")})


@pytest.mark.parametrize(
    "entry",
    [
        ANY_TABLE,
        "stepper",
        "challenges/group_page",
        "private_link",
        "offline",
        "spanish_monte/main",
    ],
)
def test_modules_that_are_joined_declare_no_name_twice(entry):
    declaration = re.compile(r"^(?:export )?(?:async )?(?:const|let|function) (\w+)", re.MULTILINE)
    modules = [f"js/{name}.js" for name in entry.split(",")]
    texts = (ASSETS[name].plain.decode() for name in with_imports(modules))
    names = [name for text in texts for name in declaration.findall(text)]
    assert len(names) > 20
    assert [name for name in set(names) if names.count(name) > 1] == []
