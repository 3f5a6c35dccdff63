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
from app.solver.rating.estimate import has_rating
from app.solver.rating.landmarks import LANDMARKS, Landmarks
from app.store import findings, games
from app.store.findings import Assessed
from app.store.transaction import Tx

RECENT = 100  # results


class Progress(NamedTuple):
    rules: Solitaire
    standing: Standing
    recent: list[Assessed]

    @property
    def landmarks(self) -> Landmarks:
        return LANDMARKS[self.rules.slug]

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


async def of(caller: Caller, rules: Solitaire | None, patience: float) -> Progress | None:
    """In that game, or else in the one that they finished last. None if it has no rating."""
    rules = rules or await caller.read(_last_rated_game)
    if not has_rating(rules):
        return None
    standing = await ratings.current(caller, rules, patience)
    recent = await caller.read(_recent, rules)
    if unexplained := losses.unexplained(recent):
        await losses.explain(caller, unexplained)
        recent = await caller.read(_recent, rules)
    return Progress(rules, standing, recent)


def _last_rated_game(tx: Tx, token: str) -> Solitaire:
    player = find_player(tx, token)
    latest = games.recent(tx, player.id, None, player.reset_place, RECENT) if player else []
    played = (GAMES[saved.game] for saved in latest if saved.game in GAMES)
    return next(filter(has_rating, played), DEFAULT_GAME)


def _recent(tx: Tx, token: str, rules: Solitaire) -> list[Assessed]:
    if player := find_player(tx, token):
        return findings.recent(tx, player.id, rules.slug, rules.version, player.reset_place, RECENT)
    return []
