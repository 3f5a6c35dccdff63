"""The pictures of the packs. They are templates, so that a pip or a court figure is drawn once."""

from collections.abc import Iterator

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.resources import TEMPLATES
from app.services.preferences import CHOICES

_RED, _BLACK = "#b8232f", "#23232b"
# The colours of clubs and diamonds, and the kinds of face that are drawn in them.
_PALETTES = {
    "two": (_BLACK, _RED, ("top", "large", "side", "bold", "full", "giant")),
    "four": ("#15722f", "#1659b8", ("top", "large", "side", "bold", "full", "giant")),
    # Where red and black matter, the four colours stay two warm and two dark.
    "warm-and-dark": ("#173f8a", "#b85400", ("top", "large", "side")),
}


def pack_files() -> Iterator[tuple[str, bytes]]:
    """The Spanish pack, the backs, and each kind of face in each palette, for `cards.css`."""
    art = Environment(loader=FileSystemLoader(TEMPLATES / "art"), undefined=StrictUndefined)

    def draw(faces: str, name: str = "", **colours: str) -> bytes:
        picture = art.get_template(f"{faces}.svg").render(name=name, colours=colours)
        return " ".join(picture.split()).encode()

    yield "img/spanish.svg", draw("spanish")
    for name in CHOICES["backs"]:
        yield f"img/back-{name}.svg", draw("back", name)
    for palette, (clubs, diamonds, kinds) in _PALETTES.items():
        for faces in kinds:
            yield f"img/{palette}/{faces}.svg", draw(faces, C=clubs, D=diamonds, H=_RED, S=_BLACK)
