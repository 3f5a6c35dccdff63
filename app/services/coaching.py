"""Questions for the solver. They are asked between transactions, never inside one."""

import asyncio

from app.engine.game import Game
from app.engine.rules import AnyRules
from app.services.searches import Searches
from app.solver import coach, review
from app.solver.answers import Hint, Verdict
from app.solver.review import Review

# Budgets, in positions.
AT_ONCE = 200
AT_A_GLANCE = 1000
AT_THE_TABLE = 20_000
THOROUGHLY = 500_000


async def hint(searches: Searches, game: Game) -> Hint:
    rules = game.rules
    return await searches.ask(coach.hint, rules, game.state, key=(rules, rules.view(game.state)))


async def verdict(searches: Searches, rules: AnyRules, deal: int, budget: int) -> Verdict:
    return (await searches.ask(coach.solve_deal, rules, deal, budget)).verdict


async def verdict_at_once(rules: AnyRules, deal: int) -> Verdict:
    """Most deals take less time to solve than to queue for behind other players' hints."""
    return (await asyncio.to_thread(coach.solve_deal, rules, deal, AT_ONCE)).verdict


async def review_of(searches: Searches, game: Game) -> Review:
    return await searches.ask(review.review, game.rules, game.deal, game.moves)
