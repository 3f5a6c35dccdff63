from app.engine.building.foundations import tops

from app.engine.catalogue import GAMES
from app.engine.game import Game


def shown(game):
    view = game.rules.view(game.state)
    waste = {"waste": "".join(view.waste[-1:])} if game.rules.draw else {}
    return waste | {
        "piles": [" ".join(pile) for pile in view.piles],
        "home": sorted(tops(view.home)),
        "stock": len(view.stock) or view.redeals,
    }


def recorded(step):
    kept = {key: step[key] for key in ("waste", "piles", "stock") if key in step}
    return kept | {"home": sorted(step["home"])}


def test_pysolfc_games_replay_exactly(recorded_building_games):
    for record in recorded_building_games:
        game = Game.replay(GAMES[record["game"]], int(record["deal"]))
        assert shown(game) == recorded(record)
        for step in record["steps"]:
            assert sorted(game.legal) == sorted(step["legal"]), (record["deal"], game.version)
            game = game.play(game.rules.read_move(step["move"]))
            assert shown(game) == recorded(step)
        assert game.status == record["result"], (record["game"], record["deal"])
    assert len({record["game"] for record in recorded_building_games}) == 3
