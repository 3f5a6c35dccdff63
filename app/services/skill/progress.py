"""What the statistics say of a player's progress in one game."""

from collections import Counter
from typing import NamedTuple

from app.engine.catalogue import DEFAULT_GAME, GAMES
from app.engine.solitaire import Solitaire
from app.services.caller import Caller
from app.services.identity import find_player
from app.services.skill import losses, ratings
from app.services.skill.losses import Habit
from app.services.skill.ratings import Standing
from app.solver.levels import GRADES
from app.solver.rating.estimate import GAMES_REMEMBERED
from app.solver.rating.landmarks import Landmarks, landmarks_of
from app.store import findings, games
from app.store.findings import Assessed
from app.store.transaction import Tx

_LOOKED_THROUGH = 100  # results, for the last game that takes skill


class Progress(NamedTuple):
    rules: Solitaire
    standing: Standing
    recent: list[Assessed]

    @property
    def landmarks(self) -> Landmarks:
        return landmarks_of(self.rules)

    @property
    def trend(self) -> tuple[int, ...]:
        """The rating before each of the rated games among `recent`, and after the last."""
        rated = sum(bool(it.rated_as) for it in self.recent)
        return self.standing.rating.trend[-rated - 1 :]

    @property
    def wins_by_level(self) -> dict[str, tuple[int, int]]:
        """The games won and the games played at each level that has any, from easy to hard."""
        played = Counter(it.level for it in self.recent)
        won = Counter(it.level for it in self.recent if it.outcome == "won")
        return {level: (won[level], played[level]) for level in GRADES[::-1] if played[level]}

    @property
    def causes(self) -> Counter[str | None]:
        """The losses of each cause. Those under None have yet to be reviewed."""
        return Counter(it.cause for it in self.recent if it.outcome == "lost")

    @property
    def habit(self) -> Habit | None:
        """Only once every loss has been reviewed, since the rest might say otherwise."""
        return None if self.causes[None] else losses.commonest_mistake(self.recent)

    @property
    def is_whole(self) -> bool:
        return not (self.standing.waiting or self.causes[None])


async def of(
    caller: Caller, rules: Solitaire | None, most: int, patience: float
) -> Progress | None:
    """In that game, or else in the one that they finished last. None if it takes no skill.

    It covers the latest `most` results, but no more than a rating does.
    """
    most = min(most, GAMES_REMEMBERED)
    rules = rules or await caller.read(_last_rated_game)
    if not rules.takes_skill:
        return None
    standing = await ratings.current(caller, rules, patience)
    recent = await caller.read(_recent, rules, most)
    if unexplained := losses.unexplained(recent):
        await losses.explain(caller, unexplained)
        recent = await caller.read(_recent, rules, most)
    return Progress(rules, standing, recent)


def _last_rated_game(tx: Tx, token: str) -> Solitaire:
    player = find_player(tx, token)
    latest = (
        games.recent(tx, player.id, None, player.reset_place, _LOOKED_THROUGH) if player else []
    )
    played = (GAMES[saved.game] for saved in latest if saved.game in GAMES)
    return next((rules for rules in played if rules.takes_skill), DEFAULT_GAME)


def _recent(tx: Tx, token: str, rules: Solitaire, most: int) -> list[Assessed]:
    if player := find_player(tx, token):
        return findings.recent(tx, player.id, rules.slug, rules.version, player.reset_place, most)
    return []
