"""Keeping each entry true to its player's first ending on the deal."""

import time
from collections.abc import Iterable

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.services.solitaire import results
from app.services.solitaire.results import aids_in
from app.store import activity, challenges, entries, games
from app.store.challenges import Challenge
from app.store.entries import Entered, Finish
from app.store.games import SavedGame
from app.store.transaction import Tx


def _first_in(saved: SavedGame, is_recent: bool) -> tuple[float, Finish]:
    """Return when a game first ended, and how. After a rescue, that is read from its log."""
    result, log = saved.result, saved.log.split()
    assert result
    may_be_rescued = saved.lost_at is not None or not is_recent  # early releases left no mark
    if result.won and not result.clean and may_be_rescued and results.can_replay(saved):
        game = Game.at_first_ending(GAMES[saved.game], int(saved.deal), log)
        if game.rules.cards_left(game.state):
            return saved.lost_at or result.at, as_it_stands(saved.id, game, saved.lost_seconds)
    facts = (
        result.length,
        result.cards_left,
        *aids_in(log[: result.length]),
        result.moves,
        result.seconds,
    )
    return result.at, Finish(saved.id, *facts, rescued=0)


def as_it_stands(game_id: int, game: Game, seconds: float | None) -> Finish:
    """Return the finish of a game that goes no further than this."""
    facts = (game.version, game.rules.cards_left(game.state), *aids_in(game.log), len(game.moves))
    return Finish(game_id, *facts, seconds, rescued=0)


def first_among(attempts: Iterable[SavedGame], *, is_recent: bool = False) -> Finish | None:
    """Return the earliest ending in one player's games of a deal. The counted game comes first."""
    ended = [saved for saved in attempts if saved.result]
    if not ended:
        return None
    _, finish = min(_first_in(saved, is_recent) for saved in ended)
    counted = ended[0].result
    return finish._replace(rescued=int(bool(finish.cards_left and counted and counted.won)))


def first_finish(tx: Tx, player_id: int, game: str, deal: int) -> Finish | None:
    """Return the player's earliest ending on a deal. After a merge, it may have several games."""
    return first_among(games.attempts(tx, player_id, game, deal))


def update(tx: Tx, player_id: int, game: str, deal: int) -> None:
    """Copy the player's first ending on a deal into each of their challenge entries on it."""
    entered = entries.on_deal(tx, player_id, game, deal)
    finish = first_finish(tx, player_id, game, deal) if entered else None
    if finish is None:
        return
    outdated = [one for one in entered if _is_outdated(one, finish)]
    challenges.lock(tx, [challenge.group_id for challenge, _ in outdated])
    for challenge, entry in outdated:
        if challenge.is_race:
            _update_in_race(tx, challenge.code, player_id, finish)
        else:
            version = challenges.touch(tx, challenge.group_id)
            arrived = entry.arrived or version
            entries.save_finish(tx, challenge.code, player_id, finish, finish.score, arrived)


def _is_outdated(entered: Entered, finish: Finish) -> bool:
    challenge, entry = entered
    if not challenge.is_race:
        return entry.finish != finish
    if entry.finish is None:
        return challenge.ended_at is None
    has_cleared = finish.rescued or not finish.cards_left
    return bool(has_cleared and entry.finish.cards_left and not entry.finish.rescued)


def _update_in_race(tx: Tx, code: str, player_id: int, finish: Finish) -> None:
    """Place a racer as their ending reaches the server. After that, only a rescue is noted."""
    race, entry, now = challenges.find(tx, code), entries.find(tx, code, player_id), time.time()
    if not (race and entry and _is_outdated(Entered(race, entry), finish)):
        return
    if (placed := entry.finish) and entry.score and entry.arrived:
        challenges.touch(tx, race.group_id)
        rescued = placed._replace(rescued=1)
        entries.save_finish(tx, code, player_id, rescued, entry.score, entry.arrived)
    elif race.phase(now) == "running":
        place_in_race(tx, race, player_id, finish, now)
        if not activity.anyone_is_racing(tx, code):
            close_race(tx, race, now)


def place_in_race(tx: Tx, race: Challenge, player_id: int, finish: Finish, now: float) -> None:
    """Give a racer their place, and their time since the start."""
    arrived = challenges.touch(tx, race.group_id)
    timed = finish._replace(seconds=now - (race.starts_at or now))
    entries.save_finish(tx, race.code, player_id, timed, finish.score_in_race(arrived), arrived)


def close_race(tx: Tx, race: Challenge, now: float) -> None:
    challenges.change(tx, race.code, ended_at=now)
    activity.stop_reminding(tx, race.code)
    challenges.touch(tx, race.group_id)
