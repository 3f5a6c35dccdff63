"""The difficulty that follows the player's rating."""

import pytest

from app.solver import coach, levels
from tests.lines import MONTE_CARLO, eager_deals
from tests.markup import having

pytestmark = pytest.mark.anyio
HARD = [deal for deal in range(1, 60) if levels.level_of(MONTE_CARLO, deal) == "hard"][:8]


@pytest.fixture(autouse=True)
def ratings_come_in_time(monkeypatch):
    monkeypatch.setattr("app.web.record.reading_routes._patience", lambda request: 60)
    monkeypatch.setattr("app.services.skill.suiting.random", lambda: 0.5)


async def level_dealt(player, query=""):
    deal = (await player.get(f"/monte-carlo/new{query}")).headers["location"].split("/")[-1]
    return levels.level_of(MONTE_CARLO, int(deal))


async def chosen_level(player):
    (option,) = having(await player.get("/monte-carlo/4242"), "selected")
    return option["value"]


async def win_hard_deals(player):
    for deal in HARD:
        win = coach.solve_deal(MONTE_CARLO, deal, 50_000).moves
        await player.play_together(deal, list(win), "monte-carlo")
    await player.get("/stats")


async def test_it_is_the_default_and_gives_a_strong_player_hard_deals_on_every_device(me):
    assert await chosen_level(me) == "adaptive"
    assert (await me.get("/monte-carlo/supplies")).json()["nextGrade"] == "easy"
    await win_hard_deals(me)
    assert (await chosen_level(me), await level_dealt(me)) == ("adaptive", "hard")
    supplies = (await me.get("/monte-carlo/supplies")).json()
    assert (supplies["level"], supplies["nextGrade"]) == ("adaptive", "hard")
    spares = (await me.get("/monte-carlo/spares?level=adaptive")).json()
    assert {spare["grade"] for spare in spares} == {"hard"}
    assert (await me.get("/klondike/supplies")).json()["nextGrade"] == "easy"


async def test_a_player_who_keeps_losing_keeps_getting_easy_deals(me):
    for deal, line in eager_deals(MONTE_CARLO, "won", 8):
        await me.give_up(deal, line[:1])
    await me.get("/stats")
    assert await level_dealt(me) == "easy"


async def test_a_chosen_level_comes_first_and_it_can_be_chosen_again(me):
    await win_hard_deals(me)
    await me.post("/monte-carlo/4242/new", data={"level": "easy"})
    assert (await level_dealt(me), await level_dealt(me, "?level=Adaptive")) == ("easy", "hard")
    assert (await me.get("/monte-carlo/supplies")).json()["nextGrade"] == ""
    await me.post("/monte-carlo/4242/new", data={"level": "adaptive"})
    await me.post("/nestor/4242/new", data={"level": "winnable"})  # its only way to say "as usual"
    assert await level_dealt(me) == "hard"
