"""Pictures that are drawn on demand: link previews, home-screen icons and QR codes."""

import asyncio
import io
import math
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import lru_cache

import segno
from PIL import Image, ImageDraw, ImageFont

from app.engine.cards import Card, printed
from app.engine.solitaire import Solitaire
from app.engine.table import DOWN
from app.machinery.shared import Shared
from app.resources import STATIC
from app.web.language.wording import Language
from app.web.solitaire.placing import cards_in_picture

FELT, DARK_FELT, PAPER, GOLD = "#1b654d", "#124636", "#fffaf0", "#f2c45f"
RED, BLACK, BACK = "#b8232f", "#23232b", "#8c2f39"
PREVIEW_SIZE = (1200, 630)
# Pillow's own font has no accents. This one has the Latin, Greek and Cyrillic alphabets.
FONT = STATIC / "vendor" / "OpenSans-Semibold.ttf"
_TEXT_WIDTH = 510
_CARD = (300, 390)  # drawn large and scaled down, since Pillow's shapes have hard edges

Point = tuple[float, float]


def _png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()


def _write(pen: ImageDraw.ImageDraw, at: Point, text: str, size: int, colour: str) -> None:
    """Draw text, smaller if need be, so that it ends before the cards begin."""
    font = ImageFont.truetype(FONT, size)
    if (width := font.getlength(text)) > _TEXT_WIDTH:
        font = ImageFont.truetype(FONT, size * _TEXT_WIDTH / width)
    pen.text(at, text, colour, font, "ls")


def _curve(*, heart: bool) -> list[Point]:
    turns = [step * math.tau / 72 for step in range(72)]
    if not heart:
        return [(math.cos(t), math.sin(t)) for t in turns]
    dips = [
        13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)
        for t in turns
    ]
    return [(math.sin(t) ** 3, -(dip + 2.5) / 14.5) for t, dip in zip(turns, dips, strict=True)]


def _suit_shapes(suit: str) -> list[list[Point]]:
    """Polygons within a square from -1 to 1."""
    stem: list[Point] = [(0, -0.1), (0.12, 0.7), (0.38, 1.05), (-0.38, 1.05), (-0.12, 0.7)]
    if suit == "D":
        return [[(0, -1.1), (0.82, 0), (0, 1.1), (-0.82, 0)]]
    if suit == "H":
        return [_curve(heart=True)]
    if suit == "S":
        return [[(x * 0.95, -y * 0.9 - 0.2) for x, y in _curve(heart=True)], stem]
    leaves = [(0, -0.55, 0.48), (-0.53, 0.22, 0.48), (0.53, 0.22, 0.48), (0, 0, 0.25)]
    return [stem, *([(a + x * r, b + y * r) for x, y in _curve(heart=False)] for a, b, r in leaves)]


def _card(card: Card, width: int) -> Image.Image:
    image = Image.new("RGBA", _CARD)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, _CARD[0] - 1, _CARD[1] - 1), 26, PAPER, "#b9ae95", 3)
    if card:
        colour = RED if card[1] in "HD" else BLACK
        _write(pen, (36, 168), printed(card[0]), 190, colour)
        for shape in _suit_shapes(card[1]):
            pen.polygon([(188 + x * 76, 282 + y * 76) for x, y in shape], colour)
    else:
        pen.rounded_rectangle((16, 16, _CARD[0] - 17, _CARD[1] - 17), 16, BACK)
        pen.rounded_rectangle((34, 34, _CARD[0] - 35, _CARD[1] - 35), 8, None, GOLD, 4)
    return image.resize((width, width * _CARD[1] // _CARD[0]), Image.Resampling.LANCZOS)


def _logo(size: int) -> Image.Image:
    """Two cards on felt, with room at the edges for a phone to round them off."""
    image = Image.new("RGB", (1024, 1024), DARK_FELT)
    for colour, angle, left in ((GOLD, 13, 190), (PAPER, -10, 380)):
        card = Image.new("RGBA", (370, 520))
        pen = ImageDraw.Draw(card)
        pen.rounded_rectangle((0, 0, 369, 519), 50, colour)
        if colour == PAPER:
            pen.line([(90, 365), (90, 165), (185, 300), (280, 165), (280, 365)], RED, 54, "curve")
        card = card.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        image.paste(card, (left, 222), card)
    return image.resize((size, size), Image.Resampling.LANCZOS)


def _qr_code(link: str) -> bytes:
    out = io.BytesIO()
    segno.make_qr(link).save(out, kind="svg", light="#fff", omitsize=True)
    return out.getvalue()


class Pictures:
    """Draws icons and link previews: each once, however many ask, and on a thread of its own."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._drawn = Shared(64)
        self._card = lru_cache(maxsize=256)(_card)

    async def icon(self, size: int) -> bytes:
        def draw() -> bytes:
            return _png(_logo(size).quantize(64, Image.Quantize.MAXCOVERAGE))

        return await self._drawn.get(size, lambda: self._aside(draw))

    async def qr_code(self, link: str) -> bytes:
        return await self._drawn.get(link, lambda: self._aside(lambda: _qr_code(link)))

    async def opening(
        self,
        lang: Language,
        rules: Solitaire,
        deal: int,
        day: date | None,
        charge: Callable[[], None],
    ) -> bytes:
        """Return the link preview of a deal. `charge` is called only if it has to be drawn."""

        def start() -> Awaitable[bytes]:
            charge()
            return self._aside(lambda: self._opening(lang, rules, deal, day))

        return await self._drawn.get((lang, rules, deal, day), start)

    def _aside(self, draw: Callable[[], bytes]) -> Awaitable[bytes]:
        return asyncio.wrap_future(self._thread.submit(draw))

    def _opening(self, lang: Language, rules: Solitaire, deal: int, day: date | None) -> bytes:
        """The deal's name beside its face-up cards. `day` if it is a daily."""
        image = Image.new("RGB", PREVIEW_SIZE, FELT)
        pen = ImageDraw.Draw(image)
        _write(pen, (64, 120), "Monte", 44, GOLD)
        _write(pen, (64, 300), lang.name(rules), 76, PAPER)
        name = lang.gettext("Deal {deal}", deal=str(deal))
        if day:
            name = lang.gettext("Daily deal, {day}", day=day)
        _write(pen, (64, 364), name, 35, PAPER)
        _write(pen, (64, 540), lang.gettext("Can you clear it?"), 44, GOLD)

        tiles = cards_in_picture(rules, rules.view(rules.deal(deal)))
        columns, top = max(x for _, x, _ in tiles) + 1, max(y for _, _, y in tiles) + 1
        pitch = min(560 / columns, 590 / top / 1.28)
        left, head = 880 - pitch * columns / 2, 318 - pitch * 1.28 * top / 2
        for card, across, down in tiles:
            tile = self._card("" if card == DOWN else card, round(pitch * 0.93))
            at = round(left + across * pitch), round(head + down * pitch * 1.28)
            image.paste(tile, at, tile)
        return _png(image)
