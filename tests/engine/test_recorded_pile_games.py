"""Games that were recorded from PySolFC's rules code, replayed step by step."""

from app.engine.catalogue import GAMES
from app.engine.game import Game


def as_recorded(game, step):
    """The parts of the game's position that the recorded step has."""
    rules, view = game.rules, game.rules.view(game.state)
    in_view = [cards[-pile.shows :] for pile, cards in zip(rules.piles, view.piles, strict=True)]
    piles = [" ".join(cards[-1:] if n > 27 else cards) for n, cards in enumerate(in_view)]
    shown = {
        "piles": piles[: len(step["piles"])],
        "home": sorted(card for pile in rules.foundations for card in in_view[pile]),
        "waste": "".join(view.piles[rules.waste_pile][-1:]) if "waste" in step else "",
        "stock": len(view.piles[rules.stock_pile]) if rules.has_stock_pile else view.redeals,
    }
    return {key: value for key, value in shown.items() if key in step}


def assert_replays(rules, record):
    game = Game.replay(rules, int(record["deal"]))
    for step in (record, *record["steps"]):
        if "move" in step:
            assert sorted(game.legal) == sorted(step["legal"]), (record["deal"], game.version)
            game = game.play(rules.read_move(step["move"]))
        wanted = {key: step[key] for key in ("piles", "home", "waste", "stock") if key in step}
        if "home" in wanted:
            wanted["home"] = sorted(wanted["home"])
        assert as_recorded(game, step) == wanted
    assert game.status == record["result"], (record["game"], record["deal"])


def test_the_games_that_build_replay_exactly(recorded_building_games):
    for record in recorded_building_games:
        assert_replays(GAMES[record["game"]], record)
    assert len({record["game"] for record in recorded_building_games}) == 3


def test_freecell_spider_pyramid_and_tripeaks_replay_exactly(recorded_classic_games):
    for record in recorded_classic_games:
        assert_replays(GAMES[record["game"]], record)
    assert len({record["game"] for record in recorded_classic_games}) == 6
