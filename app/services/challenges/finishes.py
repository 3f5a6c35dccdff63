"""Keeping each entry true to its player's first ending on the deal."""

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.services.solitaire import results
from app.services.solitaire.results import aids_in
from app.store import challenges, entries, games
from app.store.entries import Finish
from app.store.games import SavedGame
from app.store.transaction import Tx


def _first_in(saved: SavedGame) -> tuple[float, Finish]:
    """Return when a game first ended, and how. After a rescue, that is read from its log."""
    result, log = saved.result, saved.log.split()
    assert result
    if result.won and not result.clean and results.can_replay(saved):
        game = Game.at_first_ending(GAMES[saved.game], int(saved.deal), log)
        if left := game.rules.cards_left(game.state):
            facts = (game.version, left, *aids_in(game.log), len(game.moves), saved.lost_seconds)
            return saved.lost_at or result.at, Finish(saved.id, *facts, rescued=0)
    facts = (
        result.length,
        result.cards_left,
        *aids_in(log[: result.length]),
        result.moves,
        result.seconds,
    )
    return result.at, Finish(saved.id, *facts, rescued=0)


def first_finish(tx: Tx, player_id: int, game: str, deal: int) -> Finish | None:
    """Return the player's earliest ending on a deal. After a merge, it may have several games."""
    ended = [saved for saved in games.attempts(tx, player_id, game, deal) if saved.result]
    if not ended:
        return None
    _, finish = min(map(_first_in, ended))
    counted = ended[0].result
    return finish._replace(rescued=int(bool(finish.cards_left and counted and counted.won)))


def update(tx: Tx, player_id: int, game: str, deal: int) -> None:
    """Copy the player's first ending on a deal into each of their challenge entries on it."""
    entered = entries.on_deal(tx, player_id, game, deal)
    finish = first_finish(tx, player_id, game, deal) if entered else None
    if finish is None:
        return
    outdated = [one for one in entered if one.entry.finish != finish]
    challenges.lock(tx, [challenge.group_id for challenge, _ in outdated])
    for challenge, entry in outdated:
        version = challenges.touch(tx, challenge.group_id)
        entries.save_finish(tx, challenge.code, player_id, finish, entry.arrived or version)
