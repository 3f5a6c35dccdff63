from app.engine.catalogue import GAMES
from app.engine.game import Game


def grid(game):
    return " ".join("".join(cards) or "--" for cards in game.state.piles[:-1])


def test_pysolfc_games_replay_exactly(recorded_games):
    for record in recorded_games:
        game = Game.replay(GAMES[record["game"]], int(record["deal"]))
        assert grid(game) == record["grid"]
        for step in record["steps"]:
            assert sorted(game.legal) == sorted(map(game.rules.read_move, step["legal"]))
            game = game.play(game.rules.read_move(step["move"]))
            assert (grid(game), len(game.state.piles[-1])) == (step["grid"], step["stock"])
        assert game.status == record["result"]
    assert {record["game"] for record in recorded_games} >= {"monte-carlo", "simple-pairs"}
