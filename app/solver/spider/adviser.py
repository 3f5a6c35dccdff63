"""The adviser for Spider."""

from app.engine.games.spider import Spider
from app.solver.adviser import Adviser


class SpiderAdviser(Adviser[Spider]):
    pass


class SpiderTwoAdviser(SpiderAdviser):
    pass


class SpiderFourAdviser(SpiderAdviser):
    pass
