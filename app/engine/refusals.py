"""Why a move can't be played, in words that teach the rule. They tell nothing of unseen cards."""

from app.engine.cards import PACK, Card
from app.engine.moves import FINISH, HOME, STOCK, Move, cards_of, ends, is_card
from app.engine.phrases import Phrase
from app.engine.piles import KINGS, Pile
from app.engine.rules import Rules
from app.engine.table import DOWN, Table


def refusal(rules: Rules, table: Table, move: Move) -> Phrase:
    if move == FINISH:
        return Phrase("not yet finished")
    if move == STOCK:
        return rules.stock.refusal()
    view, (card, target) = rules.view(table), ends(move)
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


def why_stays_empty(pile: Pile) -> Phrase:
    """Why an empty pile doesn't take a card."""
    if pile.role in ("waste", "foundation"):
        return Phrase("not on the waste" if pile.role == "waste" else "home goes up")
    if pile.starts == KINGS:
        return Phrase("only a King")
    return Phrase("fan stays empty" if pile.role == "fan" else "not legal")


def is_showing(rules: Rules, view: Table, name: Card) -> bool:
    try:
        pile, depth = rules.find(view, name)
    except KeyError:
        return False
    return name[:2] != DOWN and depth >= len(view.piles[pile]) - rules.piles[pile].shows


def _is_covered(rules: Rules, view: Table, name: Card, *, moves_alone: bool) -> bool:
    pile, depth = rules.find(view, name)
    if pile in rules.foundations:
        return False
    is_last = depth == len(view.piles[pile]) - 1
    return not rules.can_lift(view, pile, depth) or (moves_alone and not is_last)


def _why_not_put(rules: Rules, view: Table, name: Card, target: str) -> Phrase:
    card, source = name[:2], rules.find(view, name)[0]
    if _is_covered(rules, view, name, moves_alone=target == HOME):
        return Phrase("covered", card=card)
    if source in rules.foundations and target == HOME:
        return Phrase("already home", card=card)
    if not rules.is_free(view, source):
        return Phrase("stays home")
    if is_card(target):
        return _why_not_onto(rules, view, card, target)
    if target.isdigit():
        if int(target) in rules.tableau and not view.piles[int(target)]:
            return why_stays_empty(rules.piles[int(target)])
        if rules.faces_repeat and int(target) in rules.tableau:
            return lesson(rules, card)
        return Phrase("no empty pile", pile=int(target))
    for wanted in rules.wanted(view, rules.foundations):
        if target == HOME and wanted[1] == card[1]:
            return Phrase("home needs", card=wanted)
    return Phrase("not legal")


def _why_not_onto(rules: Rules, view: Table, card: Card, onto: Card) -> Phrase:
    number, depth = rules.find(view, onto)
    pile = rules.piles[number]
    fits = pile.builds and card in pile.builds.takes[onto[:2]]
    if pile.role == "foundation":
        return Phrase("say home", move=f"{card}>{HOME}") if fits else Phrase("home goes up")
    if pile.role == "waste" and not pile.builds:
        return Phrase("not on the waste")
    if not fits:
        return lesson(rules, card)
    on_it = view.piles[number][depth + 1 :]
    if on_it[:1] == (card,):
        return Phrase("already there", card=card)
    return Phrase("covered", card=onto[:2]) if on_it else Phrase("not legal")
