"""The page's reader of the rules agrees with the engine, in every game."""

import json
from functools import cache
from itertools import islice
from random import Random

import pytest
from babel import Locale

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import cards_of
from app.web.language.wording import Language
from app.web.solitaire.for_scripts import cards_of_deal, position_text, rules_as_data
from app.web.solitaire.table_view import choices_of
from tests.classic_lines import CLASSICS, stalled_game
from tests.engine.other_games import OTHER_GAMES

POSITIONS = 2000  # of each game

# What the page makes of each position, and of the move that was played from it.
PLAY = """async (text) => {
    const [facts, cases] = JSON.parse(text);
    const { src } = document.querySelector("script[src*='/js/']");
    const load = (name) => import(src.replace(/js\\/words.*/, `js/table/${name}.js`));
    const modules = ["rules", "forecast", "automatic", "scoring", "dead_end"].map(load);
    const [reader, ...others] = await Promise.all(modules);
    const { endingOf, automaticMove, movesToFinish, scoreAfter, getsNoFurther } =
        Object.assign({}, ...others);
    reader.learnRules(facts);
    return JSON.stringify(cases.map(([cards, text, played]) => {
        reader.learnCards(cards);
        const position = reader.readPosition(text);
        const options = reader.optionsIn(position);
        const names = new Set(options.flatMap((option) => option.names));
        const choices = [...names].map((name) => [name, reader.choicesOf(position, name)]);
        const after = played && reader.apply(position, played);
        return {
            moves: [...new Set(options.map(({ move }) => move))],
            choices: Object.fromEntries(choices.filter(([, moves]) => moves.length)),
            ending: endingOf(position),
            stalled: !played && facts.stall_positions > 0 && !endingOf(position)
                && getsNoFurther(position, facts.stall_positions),
            automatic: automaticMove(position) ?? null,
            finish: movesToFinish(position),
            score: played && scoreAfter(100, position, played),
            left: reader.cardsLeft(position),
            after: after && [...after.piles.map((cards) => cards.join("")), after.redeals].join(),
        };
    }));
}"""


def in_the_page(page, rules, played):
    """It goes both ways as JSON text, which Playwright passes far faster than objects."""
    page.goto("/monte-carlo/1")
    facts = rules_as_data(Language("en", Locale("en")), rules)
    cards = cache(lambda deal: cards_of_deal(rules, rules.deal(deal)))
    cases = [(cards(deal), position_text(rules.view(table)), move) for deal, table, move in played]
    return json.loads(page.evaluate(PLAY, json.dumps([facts, cases])))


def random_play(rules):
    """Deals, positions and the move played next. It likes moves that get cards off the table."""
    for deal in range(1, POSITIONS):
        game, chance = Game.replay(rules, deal), Random(deal)
        while game.legal and game.version < 300:
            eager = [move for move in game.legal if move.endswith("home") or cards_of(move)]
            move = chance.choice(eager if eager and chance.random() < 0.9 else game.legal)
            if game.version < 60 or game.version % 7 == 0:
                yield deal, game.state, move
            game = game.play(move)
        yield deal, game.state, ""


def expected(rules, table, move):
    moves, left = rules.moves(table), rules.cards_left(table)
    ending = "" if rules.legal_moves(table) else "dead end" if moves else "no moves"
    after = move and rules.apply(table, move)
    return {
        "moves": moves,
        "choices": choices_of(rules, rules.view(table), moves),
        "ending": ending if left else "cleared",
        "stalled": not move and rules.has_stalled(table),
        "automatic": rules.automatic_move(table),
        "finish": len(rules.finishing_moves(table)),
        "score": move
        and (rules.scoring.after(100, rules, table, move, after) if rules.scoring else 0),
        "left": left,
        "after": move and position_text(rules.view(after)),
    }


@pytest.mark.slow
@pytest.mark.parametrize("rules", (GAMES | OTHER_GAMES).values(), ids=lambda rules: rules.slug)
def test_the_page_has_the_engine_s_moves_results_and_endings(page, rules):
    played = list(islice(random_play(rules), POSITIONS))
    assert len(played) == POSITIONS
    for (_, table, move), found in zip(played, in_the_page(page, rules, played), strict=True):
        assert found == expected(rules, table, move), position_text(table)


@pytest.mark.sweep("klondike-3")
@pytest.mark.parametrize("slug", ["klondike", "klondike-3", "loose-klondike"])
def test_the_page_finds_just_the_engine_s_dead_ends(page, slug):
    """Whole games are long and dead ends are few, so these are the last positions of many."""
    rules, tables = (GAMES | OTHER_GAMES)[slug], []
    for deal in range(1, 41):
        game, chance = Game.replay(rules, deal), Random(deal)
        while game.legal and game.version < 400:
            game = game.play(chance.choice([it for it in game.legal if "home" in it] or game.legal))
        tables += [(deal, step.state, "") for step in game.line[-5:]]
    found = in_the_page(page, rules, tables)
    endings = [expected(rules, table, "")["ending"] for _, table, _ in tables]
    assert [its["ending"] for its in found] == endings
    assert endings.count("dead end") >= 5


@pytest.mark.parametrize("slug", ["freecell", "spider-2", "pyramid"])
def test_the_page_finds_just_the_engine_s_stalls(page, slug):
    rules, games = GAMES[slug], [stalled_game(slug, skip) for skip in range(3)]
    tables = [(game.deal, step.state, "") for game in games for step in game.line[-4:]]
    stalled = [rules.has_stalled(table) for _, table, _ in tables]
    assert [found["stalled"] for found in in_the_page(page, rules, tables)] == stalled
    assert stalled == [False, False, False, True] * 3


@pytest.mark.sweep("pyramid")
@pytest.mark.parametrize("slug", CLASSICS)
def test_the_page_has_the_legal_moves_of_every_recorded_step(page, recorded_classic_games, slug):
    rules, played, legal = GAMES[slug], [], []
    for record in (record for record in recorded_classic_games if record["game"] == slug):
        deal, table = int(record["deal"]), rules.deal(int(record["deal"]))
        for step in record["steps"]:
            played.append((deal, table, move := rules.read_move(step["move"])))
            legal.append(sorted(step["legal"]))
            table = rules.apply(table, move)
    found = in_the_page(page, rules, played)
    assert legal and [sorted(its["moves"]) for its in found] == legal
    afters = [position_text(rules.view(rules.apply(table, move))) for _, table, move in played]
    assert [its["after"] for its in found] == afters
