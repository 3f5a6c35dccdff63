"""What the statistics and the history make of a player's losses."""

import asyncio
import re
from collections import Counter

import pytest

from app.services.skill.losses import commonest_mistake
from app.services.solitaire import findings
from app.solver import levels
from app.store.findings import Assessed
from tests.building_lines import greedy_game
from tests.lines import MONTE_CARLO, eager_deals
from tests.markup import having, words

pytestmark = pytest.mark.anyio
PLAYED = eager_deals(MONTE_CARLO, "lost", 14) + eager_deals(MONTE_CARLO, "won", 4)


async def once_caught_up(player, path):
    while "catching-up" in (page := await player.get(path)).text:
        await asyncio.sleep(0.05)
    return page


def shares(page, section):
    (html,) = re.findall(rf'<section id="{section}">.*?</section>', page.text, re.DOTALL)
    return dict(re.findall(r"<dt>(.*?)</dt>.*?</svg></dd>\s*<dd>(.*?)</dd>", html, re.DOTALL))


async def test_the_charts_and_the_history_agree_with_the_reviews_and_the_tables(me):
    for deal, line in PLAYED:
        await me.play_together(deal, line, "monte-carlo")
    stats = await once_caught_up(me, "/stats?game=monte-carlo")
    reviews = [await me.get(f"/monte-carlo/{deal}/review") for deal, _ in PLAYED[:14]]
    causes = [having(review, "data-cause")[0]["data-cause"] for review in reviews]
    labels = {"mistake": "Mistakes", "bad luck": "Bad luck", "unwinnable deal": "Hopeless deals"}
    assert shares(stats, "by-cause") == {labels[it]: str(n) for it, n in Counter(causes).items()}
    history = await once_caught_up(me, "/history")
    assert [mark["data-why"] for mark in having(history, "data-why")] == causes[::-1]

    played, won = (
        Counter(levels.level_of(MONTE_CARLO, deal) for deal, _ in some)
        for some in (PLAYED, PLAYED[14:])
    )
    by_level = {level.title(): f"{won[level]} of {played[level]}" for level in levels.GRADES}
    assert shares(stats, "by-level") == by_level


async def test_the_commonest_mistake_leads_to_puzzles_of_its_kind(me, rows):
    for deal, line in eager_deals(MONTE_CARLO, "lost", 45):
        await me.play_together(deal, line, "monte-carlo")
    stats = await once_caught_up(me, "/stats")
    kinds = Counter(row["mistake"] for row in await rows("findings") if row["mistake"])
    ((kind, count),) = kinds.most_common(1)
    assert f"It lost you {count} games" in words(stats)
    (link,) = (it["href"] for it in having(stats, "href") if "kind=" in it["href"])
    assert link == f"/monte-carlo/puzzles?kind={kind}"
    assert "/monte-carlo/mistakes/" in (await me.get(link, follow_redirects=True)).text


@pytest.mark.parametrize(
    ("counts", "is_named"),
    [((), False), ((3,), False), ((4,), True), ((6, 1), False), ((7, 1), True), ((30, 20), False)],
)
async def test_a_kind_is_named_only_if_it_clearly_leads(counts, is_named):
    kinds = Counter(dict(zip(("wrong-pair", "took-too-soon"), counts, strict=False))).elements()
    losses = [Assessed(0, "lost", "easy", "lost", "mistake", kind) for kind in kinds]
    habit = commonest_mistake([*losses, *[Assessed(0, "lost", "", "", "bad luck", "")] * 9])
    assert (habit and (habit.kind, habit.losses)) == (
        ("wrong-pair", counts[0]) if is_named else None
    )


async def test_a_rescued_loss_is_no_longer_among_the_losses(me):
    deal, line = PLAYED[-1]
    await me.give_up(deal, line[:1])
    assert shares(await once_caught_up(me, "/stats"), "by-cause")["Gave up too soon"] == "1"
    await me.play(deal, ["undo"])
    await me.play_together(deal, line[1:], "monte-carlo")
    assert "Why you lost" not in words(await once_caught_up(me, "/stats"))
    assert not having(await me.get("/history"), "data-why")


async def test_cards_left_behind_are_not_put_down_to_bad_luck(me):
    slug, headings, marks = "la-belle-lucie", [], []
    for deal in range(1, 7):
        await me.play_together(deal, greedy_game(slug, deal).log, slug)
        await me.post(f"/{slug}/{deal}/resign")
        review = await me.get(f"/{slug}/{deal}/review")
        if having(review, "data-cause")[0]["data-cause"] == "bad luck":
            headings.append("Bad luck at" in words(review))
            marks.append(having(await me.get("/history"), "data-why")[0]["data-why"])
    assert marks == ["bad luck" if it else "left cards behind" for it in headings]
    assert "left cards behind" in marks


async def test_one_loss_that_cannot_be_reviewed_is_logged_and_holds_up_no_other(
    me, monkeypatch, caplog
):
    for deal, line in PLAYED[:2]:
        await me.give_up(deal, line[:1])
    store = findings.store

    def fails_once(*args):
        monkeypatch.setattr(findings, "store", store)
        raise ValueError

    monkeypatch.setattr(findings, "store", fails_once)
    assert len(having(await once_caught_up(me, "/history"), "data-why")) == 2
    assert "Could not assess" in caplog.text
