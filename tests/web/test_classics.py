"""FreeCell, Spider, Pyramid and TriPeaks, over HTTP."""

import re

import pytest
from babel import Locale

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.solver.adviser import Comparison
from app.solver.proved import proved_deals
from app.solver.review import Review
from app.web.language.wording import Language
from app.web.solitaire.findings import finding
from tests.classic_lines import CLASSICS, ONE_OF_EACH, stalled_game, winning_line
from tests.markup import HX, board, having, words

pytestmark = pytest.mark.anyio


def piles(reply, count):
    found = [[] for _ in range(count)]
    for card in having(reply, "data-pile"):
        if int(card["data-pile"]) < count:
            found[int(card["data-pile"])].append(card.get("data-card", "??"))
    return [" ".join(cards) for cards in found]


def by_id(reply, wanted):
    return next(element for element in having(reply, "id") if element["id"] == wanted)


@pytest.mark.sweep("tripeaks")
@pytest.mark.parametrize("slug", CLASSICS)
async def test_the_markup_follows_a_recorded_game(me, recorded_classic_games, slug):
    record = next(record for record in recorded_classic_games if record["game"] == slug)
    for step in record["steps"][:40]:
        reply = await me.move(f"/{slug}/{record['deal']}", step["move"])
        assert piles(reply, len(step["piles"])) == step["piles"]
        assert board(reply)["data-stock"] == str(step["stock"])


@pytest.mark.parametrize("slug", ONE_OF_EACH)
async def test_a_win_counts_and_has_a_review_a_replay_and_a_picture(me, friend, slug):
    deal, line = winning_line(slug)
    path = f"/{slug}/{deal}"
    assert board(await me.play_together(deal, line, slug))["data-status"] == "won"
    assert (await me.figures(slug))["clean-wins"] == 1
    assert by_id(await me.get(f"{path}/review"), "finding")["data-cause"] == "won"
    replay = (await me.post(f"{path}/replay")).headers["location"]
    assert "Before move 2 of" in words(await friend.get(f"{replay}?step=1"))
    (picture,) = re.findall(r'og:image" content="([^"]+)', (await friend.get(path)).text)
    assert (await friend.get(picture)).headers["content-type"] == "image/png"


async def test_an_undone_spider_move_does_not_tell_where_its_twin_is_hidden(me):
    rules, path = GAMES["spider"], "/spider/1"
    start = rules.deal(1)
    move = rules.moves(start)[0]
    trail = board(await me.move(path, [move, "undo"]))["data-trail"]
    (place,) = re.findall(r"#(\d+)", trail)
    assert sum(rules.view(start).piles, ())[int(place)] == move[:2]


async def test_spider_shows_its_score_on_request(me):
    await me.post("/preferences", data={"score": "on"})
    assert board(await me.get("/spider-4/1"))["data-score"] == "500"
    assert board(await me.move("/spider-4/1", "stock"))["data-score"] == "499"
    assert "data-score" not in board(await me.get("/pyramid/1"))


FREES_TWO_ACES = ["3D>cell", "2C>cell"]  # in FreeCell's deal 1


async def test_freecell_s_table_sends_safe_cards_home_until_told_not_to(me, friend):
    page = await me.get("/freecell/1")
    (field,) = (it for it in having(page, "name") if it["name"] == "automatic")
    assert having(page, "data-automatic") and not having(
        await me.get("/klondike/1"), "data-automatic"
    )
    reply = await me.move("/freecell/1", FREES_TWO_ACES, automatic=field["value"])
    assert piles(reply, 16)[12:] == ["2C", "", "", "AS"]
    # A program gets just the moves that it names.
    assert piles(await friend.move("/freecell/1", FREES_TWO_ACES), 16)[12:] == [""] * 4
    await me.post("/preferences", data={"open_cards_home": "off"})
    page = await me.get("/freecell/1")
    assert 'name="automatic" value="off"' in page.text and not having(page, "data-automatic")


@pytest.mark.parametrize("slug", ["freecell", "spider-2"])
async def test_a_page_says_when_no_move_gets_any_further(me, slug):
    game = stalled_game(slug)
    path, (*line, last) = f"/{slug}/{game.deal}", game.log
    await me.move(path, line)
    assert "hidden" in by_id(await me.get(path), "stalled")
    assert board(await me.move(path, last))["data-status"] == "playing"
    assert "hidden" not in by_id(await me.get(path), "stalled")
    await me.post(f"{path}/resign", headers=HX)
    assert "hidden" in by_id(await me.get(path), "stalled")


@pytest.mark.parametrize(
    ("slug", "line", "said"),
    [
        ("freecell", ["6S>10"], "Moved the six of spades to cell 3. 52 cards left."),
        ("spider-2", ["7H@5>0"], "Moved the seven of hearts to column 1. Turned up the "),
        ("spider-2", ["stock"], "You dealt a row. Turned up the "),
        ("pyramid", ["stock"], "The waste shows the Ace of clubs. The stock shows the "),
        ("tripeaks", ["3C", "4C"], "Moved the four of clubs. Turned up the "),
    ],
)
async def test_a_screen_reader_is_told_what_a_move_did(me, slug, line, said):
    assert by_id(await me.move(f"/{slug}/1", line), "said")["value"].startswith(said)


def captions(reply):
    return [element["data-caption"] for element in having(reply, "data-caption")]


async def test_tripeaks_counts_the_run_and_pyramid_the_passes(me):
    assert captions(await me.move("/tripeaks/1", "3C")) == []
    reply = await me.move("/tripeaks/1", ["4C", "5C"])
    assert captions(reply) == ["Run of 3"] and "Run of 3." in by_id(reply, "said")["value"]
    assert captions(await me.move("/tripeaks/1", "stock")) == []
    assert captions(await me.move("/tripeaks/1", "undo")) == ["Run of 3"]
    assert captions(await me.move("/pyramid/1", ["stock"] * 23)) == ["Waste", "Stock\nPass 1 of 3"]
    assert captions(await me.move("/pyramid/1", "stock")) == ["Waste", "Stock\nPass 2 of 3"]


async def test_pyramid_s_tracker_counts_a_seen_stock_as_the_stock(me):
    await me.post("/preferences", data={"tracker": "on"})
    reply = await me.move("/pyramid/1", ["stock"] * 24)
    stock = Game.replay(GAMES["pyramid"], 1, ["stock"] * 24).state.piles[28]
    assert sum(map(int, re.findall(r"(\d) in the stock<", reply.text))) == len(stock) == 24


async def test_the_statistics_have_a_tab_for_each_game_that_has_been_played(me):
    await me.give_up(1, ["stock"], "spider-2")
    for page in (await me.get("/stats"), await me.get("/stats?game=spanish-monte")):
        assert "Overall Spider 2 Suits Spanish Monte" in words(page)
    assert "Overall Spider 2 Suits Pyramid Spanish" in words(await me.get("/stats?game=pyramid"))


async def test_the_chart_of_losses_counts_one_that_left_two_packs(me):
    await me.give_up(1, ["stock"], "spider")
    assert "41+ cards: 1 game." in (await me.get("/stats")).text


async def test_a_verdict_speaks_of_luck_only_where_cards_are_hidden(me):
    assert "it takes no luck" in words(await me.get("/freecell/1/verdict"))
    assert "may still take some luck" in words(await me.get("/tripeaks/1/verdict"))


async def test_monte_carlo_s_page_loads_nothing_that_only_other_games_need(me):
    async def files(path):
        page = await me.get(path)
        texts = [
            (await me.get(it)).text for it in re.findall(r'"(/static/[^"]+,[^"]+)"', page.text)
        ]
        return "".join(texts)

    marks = ("getsNoFurther", "markRuns", "drawCaptions", "data-inside", "data-caption")
    others, front = await files("/spider/1") + await files("/pyramid/1"), await files("/")
    assert [(mark in others, mark in front) for mark in marks] == [(True, False)] * len(marks)


async def test_an_ending_gives_the_longest_run(me):
    ending = await me.give_up(1, ["3C", "4C", "5C", "stock"], "tripeaks")
    assert "Your longest run was 3 cards." in words(ending)


async def test_without_a_script_a_card_with_no_move_says_so(me):
    assert "The nine of diamonds has nowhere to go." in words(await me.get("/tripeaks/1?pick=9D"))


async def test_freecell_s_title_has_a_short_deal_number(me):
    assert "FreeCell #617" in words(await me.get("/freecell/617"))
    assert "#" not in words(await me.get("/freecell/617617617"))


@pytest.mark.parametrize(
    ("later", "text"),
    [
        ("unknown unknown", "You could still win before move 1. We can't tell after that."),
        ("unknown unwinnable", "The win was lost between moves 1 and 2."),
    ],
)
def test_a_review_that_finds_no_cause_says_all_that_it_knows(later, text):
    game = Game.replay(GAMES["freecell"], 1, ["6S>cell", "6D>cell"])
    instead = Comparison((), ("3D>cell",), game.rules.instruction("3D>cell"))
    review = Review("unknown", ("winnable", *later.split()), instead.better, instead)
    (side,) = finding(Language("en", Locale("en")), review, game).sides
    assert side.note == text and "three of diamonds" in side.sentence and "3D" in side.marked


async def test_spare_deals_of_spider_come_from_its_list(me):
    spares = (await me.get("/spider-4/spares", params={"level": "hard"})).text
    deals = {int(deal) for deal in re.findall(r"/spider-4/(\d+)", spares)}
    assert deals and {proved_deals(GAMES["spider-4"]).get(deal) for deal in deals} == {"hard"}
