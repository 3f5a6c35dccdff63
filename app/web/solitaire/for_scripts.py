"""What the page's script is told: a game's rules as data, and the positions of a game in play."""

from dataclasses import asdict
from itertools import product, takewhile
from typing import Any

from app.engine import dead_end, refusals
from app.engine.cards import PACK, RANKS
from app.engine.game import Game
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.table import Table
from app.web.language.wording import Language
from app.web.solitaire.table_view import pile_name


def rules_as_data(lang: Language, rules: Solitaire) -> dict[str, Any]:
    """The same for every deal. `static/js/table/rules.js` reads it."""
    pairs = rules.removes if isinstance(rules.removes, Pairs) else None
    return {
        "piles": [
            asdict(pile) | {"name": lang.say(pile_name(rules, number))}
            for number, pile in enumerate(rules.piles)
        ],
        "spots": list(rules.layout.spots.items()),
        "stock": asdict(rules.stock) | {"kind": rules.stock.kind},
        "pairs": pairs and {"partners": pairs.partners, "touching": pairs.touching},
        "outranked": asdict(rules.removes) if rules.removes and not pairs else None,
        "runs_need_room": rules.runs_need_room,
        "cards_that_stay": rules.cards_that_stay,
        "faces_repeat": rules.faces_repeat,
        "dead_end_positions": dead_end.MOST_POSITIONS if rules.has_dead_ends else 0,
        "safe_after": rules.safe_after if rules.foundations else {},
        "refusals": _refusals(lang, rules),
    }


def _refusals(lang: Language, rules: Solitaire) -> dict[str, str]:
    """The sentences that depend on the game, each under what it is about."""
    why = {"stock": rules.stock.refusal()}
    if isinstance(rules.removes, Pairs):
        for one, other in product(RANKS, RANKS):
            why[f"pair {one}{other}"] = rules.removes.refusal(one, other)
    elif rules.removes:
        why |= {f"idle {card}": rules.removes.refusal(card) for card in PACK}
    if rules.takers:
        why |= {f"lesson {card}": refusals.lesson(rules, card) for card in PACK}
        why |= {f"empty {n}": refusals.why_stays_empty(pile) for n, pile in enumerate(rules.piles)}
    return {about: lang.say(reason) for about, reason in why.items()}


def position_text(view: Table) -> str:
    """Every pile whole, then the redeals that are left: `??QH,,AS2S,0`."""
    return ",".join([*map("".join, view.piles), str(view.redeals)])


def trail_of(game: Game) -> dict[str, str]:
    """The positions that undo leads back to, and the entries that redo would play.

    Those stop before the first that names an unseen card, so that no page gives one away.
    """
    rules = game.rules
    unseen = rules.unseen_cards(rules.view(game.state))
    entries = (step.entry for step in reversed(game.undone))
    return {
        "positions": " ".join(position_text(rules.view(step.state)) for step in game.line),
        "redo": " ".join(takewhile(lambda it: not any(card in it for card in unseen), entries)),
    }
