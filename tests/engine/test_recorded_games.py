from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import parse_move


def grid(game):
    return " ".join(card or "--" for card in game.state.cells)


def test_pysolfc_games_replay_exactly(recorded_games):
    for record in recorded_games:
        game = Game.replay(GAMES[record["game"]], int(record["deal"]))
        assert grid(game) == record["grid"]
        for step in record["steps"]:
            assert sorted(game.legal) == sorted(map(parse_move, step["legal"]))
            game = game.play(parse_move(step["move"]))
            assert (grid(game), len(game.state.stock)) == (step["grid"], step["stock"])
        assert game.status == record["result"]
    assert {record["game"] for record in recorded_games} >= {"monte-carlo", "simple-pairs"}
