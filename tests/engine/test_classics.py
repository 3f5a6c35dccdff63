"""FreeCell, Spider, Pyramid and TriPeaks: their refusals, spellings, scores and stalls."""

import pytest

from app.engine.catalogue import GAMES, find_game
from app.engine.errors import Illegal, Malformed
from app.engine.game import Game
from app.engine.stocks import Draw
from tests.classic_lines import stalled_game

FREECELL, SPIDER, TRIPEAKS = GAMES["freecell"], GAMES["spider-2"], GAMES["tripeaks"]
KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def game_with(rules, picture):
    """The piles are between bars. Those that the picture leaves out are empty."""
    piles = [pile.split() for pile in picture.split("|")]
    piles += [[]] * (len(rules.piles) - len(piles))
    return Game.from_position(rules, 0, rules.table_of(piles))


def refusal(game, typed):
    with pytest.raises(Illegal) as refused:
        game.play(game.rules.read_move(typed))
    return str(refused.value)


RUN_OF_FIVE = "KD 9S 8H 7S 6H 5S | TD | 2C | 2D | 2H | 2S | 3C"


@pytest.mark.parametrize(
    ("rest", "move", "why"),
    [
        ("3D | KS", "9S>TD", "You can move 4 cards now, with 3 free cells."),
        ("3D | KS | KC | KH | QS", "9S>TD", "You can move 1 card now, with no free cells."),
        (
            " | KS | KC | KH",
            "9S>TD",
            "You can move 4 cards now, with 1 free cell and 1 empty column.",
        ),
        (" | KS | KC | KH", "9S>7", "You can move 2 cards now, with 1 free cell."),
        ("3D | KS | KC | KH | QS", "5S>cell", "Every cell is full."),
        ("3D | KS", "5S>8", "A cell holds only one card."),
        ("3D | KS", "5S>KS", "A cell holds only one card."),
        ("3D | KS", "KS>9", "The King of spades is already there."),
        ("3D", "6H>cell", "The six of hearts is covered."),
        ("3D | | | | | AC", "AC>cell", "A card that is home stays there."),
        (
            "",
            "KD>7",
            "The King of diamonds is covered. "
            "Cards move together only if they go down, red and black in turn.",
        ),
    ],
)
def test_freecell_s_refusals_teach(rest, move, why):
    assert refusal(game_with(FREECELL, f"{RUN_OF_FIVE} | {rest}"), move) == why


def test_a_cell_can_be_named_and_a_retry_of_that_is_known():
    game = Game.replay(FREECELL, 1).play("6S>10").play("6D>cell")
    assert game.state.piles[8:12] == (("6D",), (), ("6S",), ())
    assert Game.replay(FREECELL, 1, game.log) == game
    assert game.holds("6S>10", 0) and not game.holds("6S>9", 0)


COLUMNS = "8H 7S | 8S | 8H | 9H 8S 7H | 2S | 2S | 2H | 2H | 4S"


@pytest.mark.parametrize(
    ("rest", "move", "why"),
    [
        ("| 5S 5S", "stock", "Fill the empty column before you deal."),
        ("4H", "stock", "Every row has been dealt."),
        ("4H", "7S@0>4", "The seven of spades goes only on an 8."),
        ("4H", "8S>4", "The eight of spades goes only on a 9."),
        ("4H", "2H on 8h", "The two of hearts goes only on a 3."),
        ("4H", "7S@0>0", "The seven of spades is already there."),
        ("4H", "7S@1>2", "The seven of spades is not showing."),
        (
            "",
            "8S@3>9",
            "The eight of spades is covered. "
            "Cards move together only if they go down, all in one suit.",
        ),
        ("", "2s to 9", "That could be more than one move. Write one of these: 2S@4>9, 2S@5>9."),
    ],
)
def test_spider_s_refusals_teach(rest, move, why):
    assert refusal(game_with(SPIDER, f"{COLUMNS} | {rest}"), move) == why


@pytest.mark.parametrize(
    "typed", ["7s@0>1", " 7S @0 to 1", "7s@0 -> 1", "7S@0 1", "7S>1", "7s on 8s", "7S@0>8S@1"]
)
def test_a_spider_move_is_read_as_people_type_it(typed):
    game = game_with(SPIDER, f"{COLUMNS} | 4H").play(SPIDER.read_move(typed))
    assert game.log == ("7S@0>1",)
    assert game.holds(SPIDER.read_move(typed), 0)


@pytest.mark.parametrize("typed", ["3c>waste", "3C", "3c on 4h", "3C to waste", "3C>28"])
def test_a_tripeaks_move_is_read_as_people_type_it(typed):
    assert Game.replay(TRIPEAKS, 1).play(TRIPEAKS.read_move(typed)).log == ("3C>waste",)


@pytest.mark.parametrize("typed", ["6♠\ufe0f cell", "6s to free cell", "6S into cell", "6s cell"])
def test_a_freecell_move_is_read_as_people_type_it(typed):
    assert FREECELL.read_move(typed) == "6S>cell"


@pytest.mark.parametrize(
    ("rules", "examples"),
    [
        (FREECELL, "7H>8S, 7H>cell, 7H>home, KS>3"),
        (SPIDER, "7S@3>5"),
        (TRIPEAKS, "7H>waste"),
        (GAMES["pyramid"], "6H-7S, KD"),
    ],
)
def test_what_is_no_move_gets_examples_from_its_own_game(rules, examples):
    with pytest.raises(Malformed, match=f"looks like {examples}, "):
        rules.read_move("jump")


def test_tripeaks_refusals_teach_and_say_the_same_of_every_card_that_is_not_showing():
    game = Game.replay(TRIPEAKS, 1)
    assert refusal(game, "9D") == "The nine of diamonds goes only on an 8 or a 10."
    assert refusal(game, "4H") == "A card that is on the waste stays there."
    assert refusal(game, "3C>4C") == "Cards are played only onto the waste."
    for card in (game.state.piles[0][0], game.state.piles[29][0]):
        assert refusal(game, card).endswith("is not showing.")


def test_a_spider_card_goes_first_to_its_own_suit_and_last_to_an_empty_column():
    game = game_with(SPIDER, "7S | 8H | | 8S | 2S | 2S | 2H | 2H | 4S | 4S")
    assert [move for move in game.legal if move[0] == "7"] == ["7S@0>3", "7S@0>1", "7S@0>2"]


def test_spider_s_score_counts_moves_and_runs_and_may_fall_below_zero():
    game = game_with(SPIDER, f"{KING_TO_TWO} | AS | 2H | 2H | AH")
    assert (game.score, game.play("AS@1>0").score) == (500, 599)
    assert game.play("AS@1>0").play("undo").score == 500
    to_and_fro = ["AH@4>2", *["AH@2>3", "AH@3>2"] * 250]
    assert Game.from_position(SPIDER, 0, game.state, to_and_fro).score == -1


def test_no_king_leaves_by_itself_once_the_pyramid_is_gone():
    game = game_with(GAMES["pyramid"], "4H" + "|" * 28 + "KC 9S")
    assert game.play("4H-9S", lone_cards_at_once=True).log == ("4H-9S",)


def gets_further(rules, start):
    """Whether any series of legal moves turns a card up or leaves fewer."""
    tables, met = [start], {start}
    for table in tables:
        for after in {rules.apply(table, move) for move in rules.moves(table)} - met:
            if after.unseen != start.unseen or rules.cards_left(after) < rules.cards_left(start):
                return True
            met.add(after)
            tables.append(after)
    return False


@pytest.mark.parametrize("slug", ["freecell", "spider-4", "pyramid"])
def test_a_stalled_game_goes_on_and_truly_gets_no_further(slug):
    for skip in range(3):
        game = stalled_game(slug, skip)
        assert game.status == "playing"
        assert not gets_further(game.rules, game.state)


def test_spider_has_not_stalled_while_a_row_waits_or_a_run_can_be_finished():
    idle = "KH AH | 2H | 2H | KS | KS | KH | KH | QH 5S | QH 5S"
    assert SPIDER.has_stalled(game_with(SPIDER, f"{idle} | 9S").state)
    assert not SPIDER.has_stalled(game_with(SPIDER, f"{idle} | | 5H 5H").state)
    assert not SPIDER.has_stalled(game_with(SPIDER, f"{KING_TO_TWO} AH | AS | 2H").state)


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("Free Cell", "freecell"),
        ("carta-blanca", "freecell"),
        ("Tri Peaks", "tripeaks"),
        ("three peaks solitaire", "tripeaks"),
        ("ARAÑA", "spider"),
        ("arana", "spider"),
        ("Aran\u0303a de 2 palos", "spider-2"),
        ("piramide", "pyramid"),
    ],
)
def test_the_games_answer_to_their_other_names(name, slug):
    assert find_game(name) is GAMES[slug]


def test_a_pyramid_with_an_endless_stock_can_stall_too():
    endless = type("Endless", (type(GAMES["pyramid"]),), {"stock": Draw()})()
    table = game_with(endless, "4H" + "|" * 29 + "2C 3C").state
    assert endless.has_stalled(table)
    assert not endless.has_stalled(table.with_piles({29: ("9C", "3C")}))
