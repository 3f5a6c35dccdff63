"""Turns a game's layout into positions: as a style sheet for the page, and for a link's picture."""

from app.engine.cards import Card
from app.engine.layout import Layout
from app.engine.solitaire import Solitaire
from app.engine.table import DOWN, Table

CARD_SHAPE = 1.4  # its height, in widths
_GAP_ABOVE_COLUMNS = 0.06
_FULL_FACE_PIXELS = 92  # the least width at which a card shows all its pips


class Placing:
    """Where each pile lies, in card widths from the left and card heights from the top."""

    def __init__(self, rules: Solitaire, layout: Layout) -> None:
        self.rules, self.layout = rules, layout
        spots, (across, down) = layout.spots, layout.step
        self.width = max(column for column, _ in spots.values()) * across + 1
        last_row = max(row for _, row in spots.values())
        self.height = layout.height or last_row * down + 1
        self.corners = {pile: (x * across, y * down) for pile, (x, y) in spots.items()}
        self.foot = 0  # the rows beneath the columns or fans, which stand on the table's lower edge
        spreading = [spots[pile] for pile in spots if rules.piles[pile].spreads]
        for pile, (column, row) in spots.items():
            x, y = self.corners[pile]
            if rules.piles[pile].spreads:
                self.corners[pile] = x, y + (_GAP_ABOVE_COLUMNS if row else 0)
            elif any(column == spot[0] and row > spot[1] for spot in spreading):
                self.foot = max(self.foot, last_row - row + 1)
                self.corners[pile] = x, self.height - (last_row - row + 1)

    def lanes(self) -> list[list[int]]:
        """The piles in reading order, each alone; but fans above one another share their room."""
        lanes: dict[tuple[str, int], list[int]] = {}
        for pile, (column, _) in self.layout.spots.items():
            key = ("column", column) if self.rules.piles[pile].spreads else ("pile", pile)
            lanes.setdefault(key, []).append(pile)
        return list(lanes.values())

    def styles(self) -> str:
        size = f"--columns:{self.width:g};--rows:{self.height:g};--foot:{self.foot}"
        stretches = overlaps(self.rules) and not self.foot
        lines = [f".piles{{{size};--height:{'100cqh' if stretches else 'initial'}}}"]
        for pile, (x, y) in self.corners.items():
            lines.append(f".at{pile}{{--x:{x:g};--y:{y:g}{self._flow(pile)}}}")
        return "\n".join(lines)

    def _flow(self, pile: int) -> str:
        """A waste's cards fan out to the right if there is room, and otherwise downward."""
        if self.rules.piles[pile].role != "waste":
            return ""
        column, row = self.layout.spots[pile]
        has_room = not any(
            x == column + 1 and (y == row or (y < row and self.rules.piles[other].spreads))
            for other, (x, y) in self.layout.spots.items()
        )
        flow, pack = ("row", "sideways") if has_room else ("column", "top")
        return f";--flow:{flow};--covered-pack:var(--{pack})"


def overlaps(rules: Solitaire) -> bool:
    """Whether cards lie partly over others, so that each needs its rank and suit along the top."""
    return any(pile.spreads or pile.covered_by for pile in rules.piles)


def style_sheet(rules: Solitaire) -> str:
    usual = Placing(rules, rules.layout)
    sheet = [usual.styles()]
    if rules.wide_layout:
        wide = Placing(rules, rules.wide_layout)
        gives_bigger_cards = f"(min-aspect-ratio:{wide.width / usual.height / CARD_SHAPE:.2f})"
        is_short = "((min-aspect-ratio:1.2) and (max-height:460px))"
        sheet.append(f"@container felt {gives_bigger_cards} or {is_short}{{\n{wide.styles()}}}")
    if not (overlaps(rules) or rules.bold_faces):
        width, height = usual.width, usual.height / 0.8  # a card is at most 0.8 as wide as high
        is_large = (
            f"(min-width:{width * _FULL_FACE_PIXELS:g}px) and "
            f"(min-height:{height * _FULL_FACE_PIXELS:g}px)"
        )
        sheet.append(f"@container felt {is_large}{{.piles{{--pack:var(--full)}}}}")
    return "\n".join(sheet)


def cards_in_picture(rules: Solitaire, view: Table) -> list[tuple[Card, float, float]]:
    """Each card in view with its corner, in drawing order. No column is closed up to fit."""
    placing, cards = Placing(rules, rules.wide_layout or rules.layout), []
    bottom = 0.0  # of the longest column so far
    for lane in placing.lanes():
        x, y = placing.corners[lane[0]]
        if placing.foot and y >= placing.height - placing.foot:
            y += bottom - (placing.height - placing.foot)
        for number in lane:
            pile, shown = rules.piles[number], view.piles[number]
            for card in shown if pile.spreads else shown[-1:]:
                cards.append((card if pile.shows else DOWN, x, y))
                y += 0.25 if card == DOWN else 0.8
            y += 0.3
            bottom = max(bottom, y) if pile.spreads else bottom
    return cards
