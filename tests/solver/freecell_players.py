"""Seeded players of FreeCell who are neither the coach nor the player who grades deals."""

from random import Random

from app.engine.games.freecell import FreeCell
from app.engine.moves import ends
from app.solver import coach
from app.solver.freecell.position import after, pack, spelled, steps
from app.solver.freecell.score import score
from app.solver.general.casual import choices
from app.solver.review import positions

FREECELL = FreeCell()
LONGEST = 150


def hasty(deal):
    """The moves of one who plays by rules of thumb, and sends every card home that can go."""
    chance, table, met, moves = Random(deal).random, FREECELL.deal(deal), set(), []
    while table not in met and (found := sorted(choices(FREECELL, table))):
        met.add(table)
        moves.append(max(found, key=lambda choice: choice[0] + 2 * chance())[1])
        table = FREECELL.apply(table, moves[-1])
    return tuple(moves)


def thoughtful(deal):
    """The moves of one who looks two moves ahead, and never goes back to a position."""
    chance, position, line = Random(deal).random, pack(FREECELL.deal(deal)), []
    met = {position}

    def outlook(step):
        then = after(position, step)
        later = [after(then, it) for it in steps(then)]
        return min([score(it) for it in later if it not in met] + [score(then)]) + 100 * chance()

    while len(line) < LONGEST:
        if not (fresh := [it for it in steps(position) if after(position, it) not in met]):
            break
        line.append(min(fresh, key=outlook))
        met.add(position := after(position, line[-1]))
    return tuple(spelled(FREECELL.deal(deal), line))


PLAYERS = (hasty, thoughtful)


def played(table, moves):
    """The table after the moves, each of which the engine must allow."""
    for move in moves:
        assert move in FREECELL.moves(table), move
        table = FREECELL.apply(table, move)
    return table


def wins(player, deal):
    return not FREECELL.cards_left(played(FREECELL.deal(deal), player(deal)))


def hints_from(table, *, safe_cards_go_home=False):
    """Each table and its hint, for one who follows them until the game ends or they circle."""
    met = set()
    while FREECELL.moves(table) and table not in met:
        met.add(table)
        yield table, (hint := coach.hint(FREECELL, table))
        table = played(table, hint.plan)
        table = with_safe_cards_home(table) if safe_cards_go_home else table


def with_safe_cards_home(table):
    while move := FREECELL.automatic_move(table):
        table = FREECELL.apply(table, move)
    return table


def needless_moves(deal, moves):
    """The moves of a win that take a card from where a later one puts it back, for nothing.

    That is, the same moves win without those two.
    """
    tables, needless = positions(FREECELL, deal, tuple(moves)), []
    for index, move in enumerate(moves):
        card, rest = ends(move)[0], moves[index + 1 :]
        back = next((it for it in rest if ends(it)[0] == card), None)
        if back and _place(tables[index], card) == ends(back)[1]:
            table, without = tables[index], list(rest)
            without.remove(back)
            while without and without[0] in FREECELL.moves(table):
                table = FREECELL.apply(table, without.pop(0))
            needless += [] if without else [move]
    return needless


def _place(table, card):
    """Where a card lies, as a move would name it."""
    pile, depth = FREECELL.find(table, card)
    return table.piles[pile][depth - 1] if depth else FREECELL.piles[pile].word or str(pile)
