"""The yardstick: plain depth-first search over whole rounds, largest first, with a dead set."""

from app.engine.deals import shuffled
from app.engine.games.monte_carlo import CELLS, TOUCHING


def rounds(rules, ranks):
    """Every set of cells that can be removed before consolidating, largest first."""
    size = min(CELLS, len(ranks))
    wanted = [rules.removes.partners.get(rank) for rank in ranks[:size]]
    removals = [{a, b} for a, b in TOUCHING if b < size and wanted[a] == ranks[b]]
    removals += [{cell} for cell in range(size) if wanted[cell] is None]
    found = {frozenset()}
    for removal in removals:
        found |= {cells | removal for cells in found if not cells & removal}
    return sorted(found, key=len, reverse=True)[:-1]


def can_win(rules, ranks, dead):
    if not ranks:
        return True
    if ranks in dead:
        return False
    for cells in rounds(rules, ranks):
        if can_win(rules, "".join([r for cell, r in enumerate(ranks) if cell not in cells]), dead):
            return True
    dead.add(ranks)
    return False


def is_winnable(rules, deal):
    return can_win(rules, "".join(card[0] for card in shuffled(deal)), set())
