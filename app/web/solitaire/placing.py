"""Turns a game's layout into positions: as a style sheet for the page, and for a link's picture."""

from dataclasses import replace

from app.engine.cards import Card
from app.engine.layout import Layout
from app.engine.solitaire import Solitaire
from app.engine.table import DOWN, Table

CARD_SHAPE = 1.4  # its height, in widths
_GAP_ABOVE_COLUMNS = 0.06
_STRIP = 0.8  # of a card in a picture, which is enough to show its rank and its suit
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

    def styles(self, within: str = "") -> str:
        """`within` is a selector for the pages that they apply to."""
        table = f"--columns:{self.width:g};--rows:{self.height:g};--foot:{self.foot}"
        # A stock at the foot goes to the screen's, where the thumb is.
        spreads = any(pile.spreads for pile in self.rules.piles)
        stretches = spreads and (not self.foot or has_deck(self.rules))
        lines = [f"{within}.piles{{{table};--height:{'100cqh' if stretches else 'initial'}}}"]
        for pile, (x, y) in self.corners.items():
            at_foot = int(y >= self.height - self.foot)
            size = self.layout.enlarged.get(pile, 1)  # it grows downward, about its middle
            place = f"--x:{(x + 0.5) / size - 0.5:g};--y:{y / size:g};--at-foot:{at_foot}"
            place += f";font-size:{size:g}em" if size != 1 else ""
            lines.append(f"{within}.at{pile}{{{place}{self._flow(pile)}}}")
        return "\n".join(lines)

    def _flow(self, pile: int) -> str:
        """A waste's cards fan out to a side where there is room, and otherwise downward."""
        if self.rules.piles[pile].role != "waste":
            return ""
        column, row = self.layout.spots[pile]
        spots = self.layout.spots.items()
        taken = {x for it, (x, y) in spots if y == row or self._reaches(it, row)}
        free = {x for _, (x, _) in spots} - taken
        flow, pack = ("row", "sideways") if free & {column - 1, column + 1} else ("column", "top")
        still = "flex-end" if column - 1 in free and column + 1 not in free else "flex-start"
        return f";--flow:{flow};--keeps-still:{still};--covered-pack:var(--{pack})"

    def _reaches(self, pile: int, row: int) -> bool:
        """Whether a column runs down beside that row."""
        is_above = self.layout.spots[pile][1] < row
        return self.rules.piles[pile].spreads and is_above and not self.foot


def has_deck(rules: Solitaire) -> bool:
    """Whether the stock lies face down among the piles. Any other stands beside the table."""
    return any(not rules.piles[pile].shows for pile in rules.layout.spots)


def _mirrored(rules: Solitaire, layout: Layout) -> Layout:
    """With left and right changed over, except that piles of one kind keep their order."""
    lines = []
    for line in layout.picture.strip().splitlines():
        kinds = {it: "" if it == "." else rules.piles[int(it)].role for it in line.split()}
        waiting = line.split()
        row = []
        for place in reversed(line.split()):
            row.append(next(it for it in waiting if kinds[it] == kinds[place]))
            waiting.remove(row[-1])
        lines.append(" ".join(row))
    return replace(layout, picture="\n".join(lines))


def _for_each_hand(rules: Solitaire, layout: Layout, mirrors_if: str = "(pointer:coarse)") -> str:
    """A layout's styles. Where a thumb presses the stock, that lies on the thumb's side."""
    styles = Placing(rules, layout).styles()
    if not has_deck(rules):
        return styles
    mirrored = Placing(rules, _mirrored(rules, layout)).styles(":where([data-hand=right]) ")
    return f"{styles}\n@media {mirrors_if}{{\n{mirrored}}}"


def overlaps(rules: Solitaire) -> bool:
    """Whether cards lie partly over others, so that each needs its rank and suit along the top."""
    return any(pile.spreads or pile.covered_by for pile in rules.piles)


def style_sheet(rules: Solitaire) -> str:
    usual = Placing(rules, rules.layout)
    sheet = [_for_each_hand(rules, rules.layout)]
    if rules.tall_layout:
        tall = _for_each_hand(rules, rules.tall_layout, mirrors_if="all")
        sheet.append(f"@media (orientation:portrait){{\n{tall}}}")
    if rules.wide_layout:
        wide = Placing(rules, rules.wide_layout)
        gives_bigger_cards = f"(min-aspect-ratio:{wide.width / usual.height / CARD_SHAPE:.2f})"
        is_short = "((min-aspect-ratio:1.2) and (max-height:460px))"
        styles = _for_each_hand(rules, rules.wide_layout)
        sheet.append(f"@container room {gives_bigger_cards} or {is_short}{{\n{styles}}}")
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
    layout = rules.wide_layout or rules.layout
    across, down = layout.step
    placing, cards = Placing(rules, replace(layout, step=(across, max(down, _STRIP)))), []
    bottom = 0.0  # of the longest column so far
    for lane in placing.lanes():
        x, y = placing.corners[lane[0]]
        if placing.foot and y >= placing.height - placing.foot:
            y += bottom - (placing.height - placing.foot)
        for number in lane:
            pile, shown = rules.piles[number], view.piles[number]
            for card in shown if pile.spreads else shown[-1:]:
                cards.append((card if pile.shows else DOWN, x, y))
                y += 0.25 if card == DOWN else _STRIP
            y += 0.3
            bottom = max(bottom, y) if pile.spreads else bottom
    return cards
