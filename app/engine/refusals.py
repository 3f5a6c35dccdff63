"""Why a move can't be played, in words that teach the rule. They tell nothing of unseen cards."""

from app.engine.cards import PACK, Card
from app.engine.moves import FINISH, HOME, STOCK, Move, cards_of, ends, is_card
from app.engine.phrases import Phrase
from app.engine.piles import KINGS, Build, Pile, Room
from app.engine.rules import Rules
from app.engine.spellings import moves_meant
from app.engine.table import DOWN, Table

_WHAT_GOES_THERE = {
    "waste": "not on the waste",
    "foundation": "home goes up",
    "cell": "cell is full",
    "grid": "only onto the waste",
}


def refusal(rules: Rules, table: Table, move: Move) -> Phrase:
    if move == FINISH:
        return Phrase("not yet finished")
    if move == STOCK:
        has_cards = rules.has_stock_pile and table.piles[rules.stock_pile]
        return rules.stock.refusal(is_empty=not has_cards)
    view, (card, target) = rules.view(table), ends(move)
    if len(moves := moves_meant(rules, view, move)) > 1:
        return Phrase("say which", moves=", ".join(moves))
    if rules.faces_repeat:
        card = _likeliest(rules, view, card)
        target = _likeliest(rules, view, target) if is_card(target) else target
    named = [card, target] if is_card(target) else [card] if card else cards_of(move)
    for name in named:
        # One reason for cards that are gone, buried or unseen: it must not tell them apart.
        if not is_showing(rules, view, name):
            return Phrase("not showing" if card else "not on the table", card=name[:2])
        if not card and _is_covered(rules, view, name, moves_alone=True):
            return Phrase("covered", card=name[:2])
    if card:
        return _why_not_put(rules, view, card, target)
    if not rules.removes:
        return Phrase("not legal")
    return rules.removes.refusal(*(name[:2] for name in dict.fromkeys(named)))


def lesson(rules: Rules, card: Card) -> Phrase:
    """What a card may be put on: "A black 7 goes on a red 8.\""""
    pile = rules.piles[next((it for it in rules.takers if it not in rules.foundations), 0)]
    if not pile.builds:
        return Phrase("no building")
    onto = [under for under in PACK if card in pile.builds.takes[under]]
    if not onto and card in KINGS:
        return Phrase("King needs a gap" if card in pile.starts else "King only goes home")
    if not onto:
        return Phrase("goes on nothing", card=card)
    if pile.builds.suits == "other colour":
        code = "red on black" if card[1] in "DH" else "black on red"
        return Phrase(code, index=card[0], above=onto[0][0])
    if pile.builds.suits == "same" and len(onto) == 1:
        code = "goes on its suit" if pile.role == "fan" else "goes on one card"
        return Phrase(code, card=card, moved=card, onto=onto[0])
    return Phrase("goes on ranks", card=card, any_of=tuple(dict.fromkeys(it[0] for it in onto)))


def why_not_lifted(pile: Pile) -> Phrase | None:
    """Why a pile's card can't be lifted, if there is more to say than that it is covered."""
    if pile.lifts == "none":
        return Phrase("stays home" if pile.role == "foundation" else "stays on the waste")
    if not isinstance(pile.lifts, Build):
        return None
    return Phrase("runs are of one suit" if pile.lifts.suits == "same" else "runs change colour")


def too_long_a_run(room: Room) -> Phrase:
    """Why a run can't move at once: "You can move 4 cards now, with 3 free cells.\""""
    free = Phrase("free cells", count=room.cells) if room.cells else Phrase("no free cells")
    if room.columns:
        free = Phrase("and", first=free, rest=Phrase("empty columns", count=room.columns))
    return Phrase("too long a run", count=room.cards, room=free)


def why_stays_empty(pile: Pile) -> Phrase:
    """What an empty pile takes, and so why it doesn't take some card."""
    if pile.role in _WHAT_GOES_THERE:
        return Phrase(_WHAT_GOES_THERE[pile.role])
    if pile.starts:
        return Phrase("only a King" if pile.starts == KINGS else "any card fills it")
    return Phrase("fan stays empty" if pile.role == "fan" else "not legal")


def is_showing(rules: Rules, view: Table, name: Card) -> bool:
    try:
        pile, depth = rules.find(view, name)
    except KeyError:
        return False
    return name[:2] != DOWN and depth >= len(view.piles[pile]) - rules.piles[pile].shows


def _likeliest(rules: Rules, view: Table, name: Card) -> Card:
    """The twin that a face alone most likely means: one that is free, or else the least buried."""

    def buried(twin: Card) -> tuple[bool, int]:
        pile, depth = rules.find(view, twin)
        return not rules.can_lift(view, pile, depth), len(view.piles[pile]) - depth

    twins = [rules.name_of(name, pile) for pile in rules.tableau if name in view.piles[pile]]
    return min(twins, key=buried, default=name)


def _is_covered(rules: Rules, view: Table, name: Card, *, moves_alone: bool) -> bool:
    pile, depth = rules.find(view, name)
    if pile in rules.foundations:
        return False
    is_last = depth == len(view.piles[pile]) - 1
    return not rules.can_lift(view, pile, depth) or (moves_alone and not is_last)


def _why_not_put(rules: Rules, view: Table, name: Card, target: str) -> Phrase:
    card, source = name[:2], rules.find(view, name)[0]
    if source in rules.foundations and target == HOME:
        return Phrase("already home", card=card)
    cells = rules.piles_of("cell")
    to_a_cell = bool(cells) and target in ("cell", *map(str, cells))
    rule = why_not_lifted(rules.piles[source])
    if rule and rules.piles[source].lifts == "none":
        return rule
    if _is_covered(rules, view, name, moves_alone=target == HOME or to_a_cell):
        covered = Phrase("covered", card=card)
        is_about_runs = rule and not (target == HOME or to_a_cell)
        return Phrase("advice", step=covered, outcome=rule) if is_about_runs else covered
    if to_a_cell:
        if source in cells:
            return Phrase("already there", card=card)
        return Phrase("cells are full" if target == "cell" else "cell is full")
    if is_card(target):
        return _why_not_onto(rules, view, card, target)
    if target.isdigit():
        return _why_not_on_pile(rules, view, card, source, int(target))
    if target != HOME and any(pile.word == target for pile in rules.piles):
        return lesson(rules, card)
    for wanted in rules.wanted(view, rules.foundations):
        if target == HOME and wanted[1] == card[1]:
            return Phrase("home needs", card=wanted)
    return Phrase("not legal")


def _why_not_on_pile(rules: Rules, view: Table, card: Card, source: int, target: int) -> Phrase:
    if target in rules.tableau and not view.piles[target]:
        if card in rules.piles[target].starts and rules.runs_need_room:
            return too_long_a_run(rules.room(view, target))
        return why_stays_empty(rules.piles[target])
    if rules.faces_repeat and target in rules.tableau:
        return Phrase("already there", card=card) if source == target else lesson(rules, card)
    return Phrase("no empty pile", pile=target)


def _why_not_onto(rules: Rules, view: Table, card: Card, onto: Card) -> Phrase:
    number, depth = rules.find(view, onto)
    pile = rules.piles[number]
    fits = pile.builds and card in pile.builds.takes[onto[:2]]
    if pile.role == "foundation":
        return Phrase("say home", move=f"{card}>{HOME}") if fits else Phrase("home goes up")
    if pile.role == "waste" and not pile.builds:
        return Phrase("not on the waste")
    if pile.role == "cell":
        return Phrase("cell is full")
    if pile.role == "grid" and rules.piles_of("waste"):
        return Phrase("only onto the waste")
    if not fits:
        return lesson(rules, card)
    on_it = view.piles[number][depth + 1 :]
    if on_it[:1] == (card,):
        return Phrase("already there", card=card)
    if on_it:
        return Phrase("covered", card=onto[:2])
    return too_long_a_run(rules.room(view, number)) if rules.runs_need_room else Phrase("not legal")
