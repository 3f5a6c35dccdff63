"""Thirteens: Monte Carlo with pairs that add up to 13. Kings leave alone."""

from app.engine.games.monte_carlo import TOUCHING, MonteCarlo
from app.engine.removals import Pairs


class Thirteens(MonteCarlo):
    slug = "thirteens"
    name = "Thirteens"
    other_names = "Monte Carlo Thirteens, Monte Carlo 13s, Thirteen, 13s"
    emblem = ("6H + 7C =13", "sum")

    removes = Pairs(total=13, touching=TOUCHING)
