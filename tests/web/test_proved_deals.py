"""New deals in games that have a list of proved ones."""

import pytest

from app.engine.games.spider import SpiderFour
from app.solver import levels
from app.solver.proved import proved_deals
from tests.markup import words

pytestmark = pytest.mark.anyio
RULES = SpiderFour()


async def new_deal(player, level):
    reply = await player.get(f"/spider-4/new?level={level}")
    return int(reply.headers["location"].rpartition("/")[2])


@pytest.fixture
def no_searches(monkeypatch):
    monkeypatch.setattr("app.machinery.searches.MOST_WAITING", 0)


@pytest.mark.parametrize("level", levels.GRADES)
async def test_a_listed_deal_of_any_level_comes_with_no_search(app, me, no_searches, level):
    deal = await new_deal(me, level)
    assert proved_deals(RULES)[deal] == level
    assert level in words(await me.get(f"/spider-4/{deal}")).lower()
    assert app.state.dealer.levels[RULES, deal] == level


async def test_winnable_deals_are_of_every_level_and_any_deal_is_not_from_the_list(me):
    grades = {proved_deals(RULES)[await new_deal(me, "winnable")] for _ in range(80)}
    assert grades == set(levels.GRADES)
    assert {await new_deal(me, "any") for _ in range(2)} - set(proved_deals(RULES))


async def test_nobody_is_handed_a_listed_deal_that_they_have_begun(me, no_searches, monkeypatch):
    two = dict(list(proved_deals(RULES).items())[:2])
    monkeypatch.setattr("app.services.solitaire.dealing.proved_deals", lambda rules: two)
    first, second = two
    await me.move(f"/spider-4/{first}", "stock")
    assert {await new_deal(me, "winnable") for _ in range(12)} == {second}
    await me.move(f"/spider-4/{second}", "stock")
    assert levels.is_won_at_once(RULES, unlisted := await new_deal(me, "winnable"))
    assert unlisted not in two
