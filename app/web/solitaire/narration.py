"""A solitaire in words: what was just played, what lost a game, and what comes next."""

from collections.abc import Iterator

from app.engine.cards import RANKS, Card
from app.engine.errors import Refusal
from app.engine.game import HINT, RESTART, Game, kind_of, moves_in
from app.engine.moves import HOME, STOCK, UNDO, Move, cards_of, ends, is_card
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.engine.stocks import Consolidate, DealRow, Draw, Redeal
from app.engine.table import Table
from app.services.solitaire.playing import Mistake
from app.solver.general.hindsight import instructions, joined
from app.web.language.wording import Language
from app.web.solitaire.advice import pictured
from app.web.solitaire.captions import captions_at, has_open_stock
from app.web.solitaire.table_view import pile_name


def latest(lang: Language, game: Game) -> str:
    """What the last action did, and how many cards are left, for a screen reader."""
    last, left = kind_of(game.log[-1]) if game.log else HINT, game.rules.cards_left(game.state)
    said = []
    if last == UNDO:
        said.append(lang.gettext("Taken back."))
    elif last == RESTART:
        said.append(lang.gettext("Started again."))
    elif last != HINT:
        said += _last_move(lang, game)
    return " ".join([*said, lang.ngettext("{count} card left.", "{count} cards left.", left)])


def _last_move(lang: Language, game: Game) -> Iterator[str]:
    _, rules = lang.gettext, game.rules
    before, after = (step.state for step in game.line[-2:])
    moves = moves_in(game.line[-1].entry)

    def named(*cards: Card) -> str:
        return lang.listed(lang.the_cards[card[:2]] for card in cards)

    card, target = ends(moves[0])
    if moves[0] == STOCK:
        yield from _stock_press(lang, rules, before)
    elif is_card(target):
        yield _("Moved {moved} onto {onto}.", moved=named(card), onto=named(target))
    elif card and target != HOME:
        pile = rules.put_of(before, moves[0]).target
        if rules.faces_repeat or rules.piles[pile].role == "cell":
            yield _("Moved {moved} to {pile}.", moved=named(card), pile=pile_name(rules, pile))
        elif before.piles[pile]:
            yield _("Moved {moved}.", moved=named(card))
        else:
            yield _("Moved {moved} to an empty column.", moved=named(card))
    if removed := [card for move in moves for card in cards_of(move)]:
        yield _("Removed {cards}.", cards=named(*removed))
    if home := [ends(move)[0] for move in moves if move.endswith(HOME)]:
        yield _("Sent {cards} home.", cards=named(*home))
    if turned := _turned_up(rules, before, after, moves[0]):
        yield _("Turned up {cards}.", cards=named(*turned))
    if rules.whole_runs and after.gone != before.gone:
        done = len(after.gone) // len(RANKS)
        yield _("Full runs: {part} of {whole}.", part=done, whole=rules.whole_runs)
    if isinstance(rules.stock, Draw):
        waste, stock = after.piles[rules.waste_pile], after.piles[rules.stock_pile]
        if waste and waste != before.piles[rules.waste_pile] and waste[-1] != card:
            yield _("The waste shows {cards}.", cards=named(waste[-1]))
        if has_open_stock(rules) and stock and stock != before.piles[rules.stock_pile]:
            yield _("The stock shows {cards}.", cards=named(stock[-1]))
        if before.piles[rules.stock_pile] and not stock:
            yield _("The stock is empty.")
    if rules.counts_runs:
        captions = captions_at(lang, rules, game.runs[-1], after.redeals)
        yield from (f"{caption}." for caption in captions.values() if caption)


def _stock_press(lang: Language, rules: Solitaire, before: Table) -> Iterator[str]:
    if isinstance(rules.stock, Consolidate):
        yield lang.gettext("Consolidated.")
    elif isinstance(rules.stock, Redeal):
        yield lang.gettext("Redealt.")
        yield lang.ngettext("{count} redeal left.", "{count} redeals left.", before.redeals - 1)
    elif isinstance(rules.stock, DealRow):
        yield lang.say(rules.report(STOCK))
    elif not before.piles[rules.stock_pile]:
        yield lang.gettext("Turned the waste over.")


def _turned_up(rules: Solitaire, before: Table, after: Table, move: Move) -> list[Card]:
    """The cards that have come into view, apart from a grid's new ones and the waste's top card."""
    cards = [
        after.piles[pile][after.unseen[pile]]
        for pile in rules.tableau
        if after.unseen[pile] < before.unseen[pile] and after.piles[pile]
    ]
    if move == STOCK and isinstance(rules.stock, Draw):
        return [*after.piles[rules.waste_pile][len(before.piles[rules.waste_pile]) : -1], *cards]
    if move == STOCK and isinstance(rules.stock, DealRow):
        return [*before.piles[rules.stock_pile][::-1][: len(rules.tableau)], *cards]
    return cards


def only_the_stock(lang: Language, rules: Solitaire) -> str:
    """What to do when no card can move. It is empty where turning the stock is routine."""
    if isinstance(rules.stock, Consolidate):
        return lang.gettext("No pair left. Press Consolidate to close the gaps.")
    if isinstance(rules.stock, Redeal):
        return lang.gettext("No card can move. Press Redeal.")
    if isinstance(rules.stock, DealRow):
        return lang.gettext("No card can move. Deal a row.")
    return ""


def lost_by(rules: Solitaire, move: Move) -> Phrase:
    if cards_of(move):
        return Phrase("lost it", played=(move,))
    if move == STOCK and isinstance(rules.stock, Consolidate):
        return Phrase("lost by consolidating")
    return Phrase("advice", step=rules.report(move), outcome=Phrase("that lost"))


def back_at(rules: Solitaire, mistake: Mistake) -> Phrase:
    """For a player who has gone back to just before the move that lost."""
    outcome = Phrase("find another way")
    if mistake.lucky_way:
        way = instructions(rules, mistake.lucky_way, instead_of=mistake.move)
        outcome = joined(Phrase("try this instead"), way)
    return Phrase("advice", step=lost_by(rules, mistake.move), outcome=outcome)


def sequel(lang: Language, refusal: Refusal) -> str:
    """What follows a refusal's reason, for a player who can see the board."""
    code = refusal.reason.code
    if code == "game moved on":
        return lang.gettext("Here it is now.")
    if code == "busy":
        return lang.gettext("Please ask again in a moment.")
    return lang.gettext("Here is the deal.") if code == "record moved on" else ""


def caption(lang: Language, rules: Solitaire, coming: Move, is_own: bool) -> str:
    """The move that follows one position of a line. The player's own must not read as advice."""
    _ = lang.gettext
    if not coming:
        return _("The end.")
    if cards_of(coming):
        return pictured(lang, Phrase("you went on" if is_own else "next", coming=(coming,)))
    if coming == STOCK and isinstance(rules.stock, Consolidate):
        return _("Then you consolidated.") if is_own else _("Next: consolidate.")
    return pictured(lang, rules.report(coming) if is_own else rules.instruction(coming))
