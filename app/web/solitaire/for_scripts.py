"""What the page's script is told: a game's rules as data, a deal's cards, and the play so far."""

import json
import re
from dataclasses import asdict
from itertools import islice, product, starmap
from typing import Any

from app.engine import dead_end, refusals
from app.engine.cards import PACK, RANKS
from app.engine.game import RESIGN, Game
from app.engine.moves import UNDO
from app.engine.phrases import Phrase
from app.engine.piles import Room
from app.engine.removals import Pairs
from app.engine.solitaire import Solitaire
from app.engine.stocks import Redeal
from app.engine.table import Table
from app.web.language.wording import Language
from app.web.solitaire.captions import captions_of
from app.web.solitaire.narration import only_the_stock
from app.web.solitaire.table_view import pile_name

_CARD = re.compile("[A2-9TJQK][CDHS]")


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
        "pairs": pairs
        and {"partners": pairs.partners, "touching": pairs.touching, "total": pairs.total},
        "outranked": asdict(rules.removes) if rules.removes and not pairs else None,
        "runs_need_room": rules.runs_need_room,
        "cards_that_stay": rules.cards_that_stay,
        "faces_repeat": rules.faces_repeat,
        "dead_end_positions": dead_end.MOST_POSITIONS if rules.has_dead_ends else 0,
        "stall_positions": dead_end.MOST_FOR_A_STALL if rules.can_stall else 0,
        "captions": captions_of(lang, rules),
        "safe_after": rules.safe_after if rules.foundations else {},
        "scoring": rules.scoring._asdict() if rules.scoring else None,
        "only_the_stock": only_the_stock(lang, rules),
        "refusals": _refusals(lang, rules),
    } | ({"kings": [card for card in rules.pack if card[0] == "K"]} if rules.whole_runs else {})


def _refusals(lang: Language, rules: Solitaire) -> dict[str, str]:
    """The sentences that depend on the game, each under what it is about."""
    why = {
        "stock": rules.stock.refusal(is_empty=False),
        "empty stock": rules.stock.refusal(is_empty=True),
    }
    if isinstance(rules.removes, Pairs):
        for one, other in product(RANKS, RANKS):
            why[f"pair {one}{other}"] = rules.removes.refusal(one, other)
    elif rules.removes:
        why |= {f"idle {card}": rules.removes.refusal(card) for card in PACK}
    if rules.takers:
        why |= {f"lesson {card}": refusals.lesson(rules, card) for card in PACK}
        why |= {f"empty {n}": refusals.why_stays_empty(pile) for n, pile in enumerate(rules.piles)}
        lifting = {n: refusals.why_not_lifted(pile) for n, pile in enumerate(rules.piles)}
        why |= {f"lift {n}": reason for n, reason in lifting.items() if reason}
    if rules.runs_need_room:
        cells, columns = (range(len(rules.piles_of(role)) + 1) for role in ("cell", "column"))
        rooms = [room for room in starmap(Room, product(cells, columns)) if room.cards < len(RANKS)]
        why |= {
            f"room {room.cells},{room.columns}": refusals.too_long_a_run(room) for room in rooms
        }
        why |= {"full cells": Phrase("cells are full"), "one to a cell": Phrase("cell is full")}
    return {about: lang.say(reason) for about, reason in why.items()}


def position_text(view: Table) -> str:
    """Every pile whole, then the redeals that are left: `??QH,,AS2S,0`."""
    return ",".join([*map("".join, view.piles), str(view.redeals)])


def cards_of_deal(rules: Solitaire, start: Table) -> dict[str, Any]:
    """A first position as it looks and as it is, and the pack's order at each redeal.

    This holds the unseen cards, so it goes to the script alone, and never into markup.
    """
    redeals = rules.stock.redeals if isinstance(rules.stock, Redeal) else 0
    shuffles = islice(rules.shuffles(start.deal), 1, redeals + 1) if redeals else ()
    return {
        "view": position_text(rules.view(start)),
        "whole": position_text(start),
        "shuffles": ["".join(pack) for pack in shuffles],
    }


def cards_script(rules: Solitaire, start: Table) -> str:
    """A script that leaves `cards_of_deal` for the table's own, which runs after it."""
    return f"globalThis.dealtCards = {json.dumps(cards_of_deal(rules, start))};\n"


def trail_of(game: Game) -> str:
    """The shortest log that leads to this game's position, with all that undo and redo can reach.

    An undone move may name a card that is face down again. So it names each card by its place in
    the first position, counting through the piles: `#17>#4`. Where faces repeat, that is the place
    of one that has been seen, or it would tell where a twin is hidden.
    """
    entries = [step.entry for step in game.line[1:]]
    if game.undone:
        furthest = game.undone[0].state
        start = game.rules.view(game.line[0].state._replace(unseen=furthest.unseen))
        cards = [card for pile in start.piles for card in pile]
        undone = " ".join(step.entry for step in reversed(game.undone))
        entries.append(_CARD.sub(lambda card: f"#{cards.index(card[0])}", undone))
        entries += [UNDO] * len(game.undone)
    return " ".join([*entries, RESIGN] if game.resigned else entries)
