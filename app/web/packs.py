"""The pictures of the packs. They are templates, so that a pip or a court figure is drawn once."""

from collections.abc import Iterator

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.resources import TEMPLATES

_RED, _BLACK = "#b8232f", "#23232b"
# The colours of clubs and diamonds, and the kinds of face that are drawn in them.
_PALETTES = {
    "two": (_BLACK, _RED, ("top", "side", "bold", "full")),
    "four": ("#15722f", "#1659b8", ("top", "side", "bold", "full")),
    # Where red and black matter, the four colours stay two warm and two dark.
    "warm-and-dark": ("#173f8a", "#b85400", ("top", "side")),
}


def pack_files() -> Iterator[tuple[str, bytes]]:
    """The Spanish pack, and each kind of face in each palette, as `cards.css` names them."""
    art = Environment(loader=FileSystemLoader(TEMPLATES / "art"), undefined=StrictUndefined)

    def draw(faces: str, **colours: str) -> bytes:
        picture = art.get_template(f"{faces}.svg").render(colours=colours)
        return " ".join(picture.split()).encode()

    yield "img/spanish.svg", draw("spanish")
    for palette, (clubs, diamonds, kinds) in _PALETTES.items():
        for faces in kinds:
            yield f"img/{palette}/{faces}.svg", draw(faces, C=clubs, D=diamonds, H=_RED, S=_BLACK)
