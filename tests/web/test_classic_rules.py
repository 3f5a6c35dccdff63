"""The rules pages of FreeCell, Spider, Pyramid and TriPeaks agree with the engine.

Each example is read from the page as it is served, laid out on a real table, and played.
"""

import re
from html import unescape

import pytest

from app.engine.cards import PACK, RANKS
from app.engine.catalogue import GAMES
from app.engine.table import DOWN
from tests.web.diagrams import (
    FREECELL,
    PYRAMID,
    TRIPEAKS,
    before_and_after,
    can_win,
    freecell,
    freecell_from,
    peaks,
    piles_in,
    play,
    shown,
    spider,
)

pytestmark = pytest.mark.anyio
SPIDERS = ("spider", "spider-2", "spider-4")


@pytest.fixture
def figures_of(me):
    async def read(slug):
        """A function that gives the markup of the one diagram whose caption has some words."""
        figures = re.findall(r"(?s)<figure.*?</figure>", (await me.get(f"/{slug}/rules")).text)

        def figure(words):
            (found,) = [it for it in figures if words in unescape(it)]
            return found

        return figure

    return read


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("slug", ["freecell", *SPIDERS, "pyramid", "tripeaks"])
async def test_a_page_draws_only_cards_of_its_game_s_pack(me, slug, language):
    page = (await me.get(f"/{slug}/rules", params={"language": language})).text
    cards = {card for pile in piles_in(page) for card in pile} - {DOWN}
    assert len(cards) >= len(RANKS) and cards <= set(GAMES[slug].pack)
    assert ("Estrategia" in page) == (language == "es")


@pytest.mark.parametrize("language", ["en", "es"])
async def test_freecell_s_table_of_run_lengths(me, language):
    page = (await me.get("/freecell/rules", params={"language": language})).text
    run = tuple(rank + "SH"[place % 2] for place, rank in enumerate(reversed(RANKS)))

    def longest(free_cells, empty_columns):
        """The most cards that can move to one more empty column, which is not counted."""
        cells = [(rank + "C",) for rank in RANKS[: 4 - free_cells]]
        table = freecell([run, (), *[()] * empty_columns], cells)
        return sum(f"{card}>1" in FREECELL.moves(table) for card in run)

    said = [int(number) for number in re.findall(r"<td>(\d+)</td>", page)]
    assert said == [longest(cells, columns) for columns in range(3) for cells in range(5)]


async def test_freecell_s_examples(figures_of):
    figure = await figures_of("freecell")
    assert freecell_from(figure("Deal 1."), "cells") == FREECELL.deal(1)

    moves = FREECELL.moves(freecell_from(figure("The 2 of clubs must wait"), "homes"))
    assert [move for move in moves if "home" in move] == ["3H>home"]
    play(FREECELL, freecell_from(figure("wait in a cell"), "cells"), "QS>KD", "AH>home")

    table = freecell_from(figure("three cards can move"), "cells")
    play(FREECELL, table, "9H>TS")
    assert "9H>TS" not in FREECELL.moves(play(FREECELL, table, "QD>cell"))

    moves = FREECELL.moves(freecell_from(figure("Only two could go"), "cells"))
    assert {"9H>TS", "7D>2"} <= set(moves) and "8C>2" not in moves

    table = freecell_from(figure("but keep it"), "homes")
    play(FREECELL, table, "4S>5H", "AS>home")
    moves = FREECELL.moves(play(FREECELL, table, "5H>home"))
    assert [move for move in moves if move.startswith("4S")] == ["4S>cell"]

    full_cells = [("TC",), ("TD",), ("TH",), ("TS",)]
    for words, moves in {
        "A red 7 goes on a black 8": ["7H>8S"],
        "Any card can fill": ["9C>0"],
        "the other red 7": ["6S>7D", "7H>8C"],
    }.items():
        before, after = before_and_after(figure(words))
        table = freecell(before, full_cells)
        assert shown(FREECELL, play(FREECELL, table, *moves), len(after)) == after
    assert "7H>8C" not in FREECELL.moves(table)


def test_which_freecell_cards_are_safe_to_send_home():
    assert {FREECELL.safe_after[card] for card in PACK if card[0] in "A2"} == {()}
    assert FREECELL.safe_after["5H"] == FREECELL.safe_after["5D"] == ("4C", "4S")


@pytest.mark.parametrize("slug", SPIDERS)
async def test_spider_s_examples(figures_of, slug):
    rules, figure, is_mixed = GAMES[slug], await figures_of(slug), slug != "spider"
    opening = piles_in(figure("44 are hidden"))
    assert opening == shown(rules, rules.deal(1), 10) and sum(opening, ()).count(DOWN) == 44

    # The words of a caption, the cards that lie face down, and the moves that it describes.
    examples = [
        ("A 7 goes on", ["KS", "QS"], ["7H@1>0" if is_mixed else "7S@1>0"]),
        ("Any card can fill", ["9S"], ["5S@1>0"]),
        ("takes the 9 along", ["4S"], ["TS@1>0"]),
        ("blocks a run", [], ["stock"]),
        ("is empty again", ["KS", "QS"], ["6S@1>2", "5S@1>2", "7S@1>0", "6S@2>0"]),
    ]
    if is_mixed:
        examples.append(("change places", [], ["7H@0>2", "7S@1>0", "7H@2>1"]))
        examples.append(("two cards turn up", ["KS", "KH", "2S"], ["8H@1>0", "7S@2>0"]))
    for words, hidden, moves in examples:
        before, after = before_and_after(figure(words))
        table = spider(rules, before, hidden, stock=("3S", "JS"))
        assert shown(rules, play(rules, table, *moves), len(after)) == after, words
    if is_mixed:
        assert "8H@1>0" not in rules.moves(play(rules, table, "7S@2>1"))

    table = spider(rules, piles_in(figure("is stuck until")))
    assert "TS@1>0" not in rules.moves(table)
    play(rules, table, "9H@1>2" if is_mixed else "4S@1>2", "TS@1>0")

    run = piles_in(figure("all 13 cards leave"))[0]
    assert play(rules, spider(rules, [run[:-1], run[-1:]]), "AS@1>0").piles[0] == ()


def test_when_spider_deals_a_row_and_where_its_kings_go():
    rules, row = GAMES["spider"], ("2S",) * 10
    assert "stock" not in rules.moves(play(rules, rules.deal(1), *["stock"] * 5))
    assert "stock" not in rules.moves(spider(rules, [(), ("9S", "8S")], stock=row))
    assert "stock" in rules.moves(spider(rules, [(), ("9S",)], stock=row))
    assert rules.moves(spider(rules, [("AS",)])) == []


def test_spider_s_score():
    rules, run = GAMES["spider"], tuple(rank + "S" for rank in reversed(RANKS))
    table = spider(rules, [run[:-1], ("5S", "AS")], stock=("2S",) * 10)
    assert rules.scoring.start == 500
    for move, score in {"stock": 499, "AS@1>0": 599}.items():
        assert rules.scoring.after(500, rules, table, move, play(rules, table, move)) == score


@pytest.mark.parametrize("rules", [PYRAMID, TRIPEAKS], ids=lambda rules: rules.slug)
async def test_the_picture_of_a_new_game_is_deal_1(figures_of, rules):
    drawn = rules.view(peaks(rules, (await figures_of(rules.slug))("A new game")))
    dealt = rules.view(rules.deal(1))
    assert list(drawn.piles) == [pile[-1:] for pile in dealt.piles]
    assert len(dealt.piles[rules.stock_pile]) == 23


async def test_pyramid_s_examples(figures_of):
    figure = await figures_of("pyramid")

    def pairs(table):
        return [set(move.split("-")) for move in PYRAMID.moves(table) if move != "stock"]

    def take(table, *cards):
        return play(PYRAMID, table, PYRAMID.read_move("-".join(cards)))

    def free(table):
        return {table.piles[place][0] for place in range(28) if PYRAMID.is_free(table, place)}

    above, below = map(piles_in, figure("needs no partner").split('class="pile-row"')[1:])
    for one, other in zip(above, below, strict=True):
        table = PYRAMID.table_of([*[()] * 26, one, other, (), ()])
        assert pairs(table) == [{*one, *other}]

    assert free(take(peaks(PYRAMID, figure("frees the 9")), "5C", "8H")) == {"9S"}
    assert pairs(peaks(PYRAMID, figure("the 7 covers the 6"))) == []
    assert pairs(peaks(PYRAMID, figure("The 3 on the stock"))) == [{"3H", "TD"}]
    assert pairs(peaks(PYRAMID, figure("can make a pair too"))) == [{"9C", "4H"}]

    table = peaks(PYRAMID, figure("save the 7"))
    assert can_win(PYRAMID, take(table, "7C", "6S"))
    assert not can_win(PYRAMID, take(table, "7H", "6S"))

    table = peaks(PYRAMID, figure("Either 4"))
    assert free(take(table, "4S", "9C")) - free(table) == {"3H"}
    assert free(take(table, "4D", "9C")) - free(table) == set()


def test_pyramid_s_stock_comes_round_three_times_in_one_order():
    table, seen = PYRAMID.deal(1), []
    while "stock" in PYRAMID.moves(table):
        seen += table.piles[PYRAMID.stock_pile][-1:]
        table = PYRAMID.apply(table, "stock")
    one_pass = ["4H", *seen[:23]]  # the 4 started on the waste
    assert ["4H", *seen] == one_pass * 3


async def test_tripeaks_examples(figures_of):
    figure = await figures_of("tripeaks")

    def fitting(table):
        return {move[:2] for move in TRIPEAKS.moves(table) if move != "stock"}

    def take(table, *cards):
        return play(TRIPEAKS, table, *[f"{card}>waste" for card in cards])

    def longest_run(table):
        return max((1 + longest_run(take(table, card)) for card in fitting(table)), default=0)

    assert fitting(TRIPEAKS.deal(1)) == {"3C", "5C"}
    assert fitting(peaks(TRIPEAKS, figure("Another 7 does not"))) == {"6S", "8H"}
    assert fitting(peaks(TRIPEAKS, figure("goes on a King"))) == {"QC", "AD"}

    played = TRIPEAKS.view(take(peaks(TRIPEAKS, figure("Before:"), hidden="9D"), "5H"))
    after = TRIPEAKS.view(peaks(TRIPEAKS, figure("After:")))
    assert tuple(pile[-1:] for pile in played.piles) == after.piles

    run = piles_in(figure("A run of six"))
    table = TRIPEAKS.table_of([*[()] * 22, *run, ("JD",), ()])
    assert TRIPEAKS.cards_left(take(table, *sum(run, ()))) == 0

    table = peaks(TRIPEAKS, figure("Start with the 8"))
    take(table, "8C", "7S", "6H", "5D")
    assert 1 + longest_run(take(table, "6H")) == 3

    table = peaks(TRIPEAKS, figure("Either 9"))
    turned = [sum(table.unseen) - sum(take(table, nine).unseen) for nine in ("9H", "9C")]
    assert turned == [1, 0]

    def helpful_ranks(table):
        waste = TRIPEAKS.waste_pile
        return [rank for rank in RANKS if fitting(table.with_piles({waste: (rank + "D",)}))]

    table = peaks(TRIPEAKS, figure("a 3 is of no use"))
    assert helpful_ranks(take(table, "6H")) == ["3", "5", "7"]
    assert helpful_ranks(take(table, "4S")) == ["5", "7"]
