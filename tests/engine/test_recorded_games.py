from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.engine.moves import parse_move


def grid(game):
    return " ".join(card or "--" for card in game.state.cells)


def test_pysolfc_games_replay_exactly(recorded_games):
    replayed = 0
    for record in recorded_games:
        if record["game"] not in GAMES:
            continue
        game = Game.replay(GAMES[record["game"]], int(record["deal"]))
        assert grid(game) == record["grid"]
        for step in record["steps"]:
            assert sorted(game.legal) == sorted(map(parse_move, step["legal"]))
            game = game.play(parse_move(step["move"]))
            assert (grid(game), len(game.state.stock)) == (step["grid"], step["stock"])
        assert game.status == record["result"]
        replayed += 1
    assert replayed >= 50
