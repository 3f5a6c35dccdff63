"""The pictures of the packs. They are templates, so that a pip or a court figure is drawn once."""

from collections.abc import Iterator

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.resources import TEMPLATES

_BLACK, _RED = "#23232b", "#b8232f"
_PALETTES = {
    "two": {"C": _BLACK, "D": _RED},
    "four": {"C": "#15722f", "D": "#1659b8"},
    # Where red and black matter, the four colours stay two warm and two dark.
    "warm-and-dark": {"C": "#173f8a", "D": "#b85400"},
}


def pack_files() -> Iterator[tuple[str, bytes]]:
    """Each kind of face in each palette, and the Spanish pack, as `cards.css` names them."""
    art = Environment(loader=FileSystemLoader(TEMPLATES / "art"), undefined=StrictUndefined)

    def draw(faces: str, **colours: str) -> bytes:
        picture = art.get_template(f"{faces}.svg").render(colours=colours)
        return " ".join(picture.split()).encode()

    yield "img/spanish.svg", draw("spanish")
    for palette, colours in _PALETTES.items():
        for faces in (
            ("top", "side") if palette == "warm-and-dark" else ("top", "side", "bold", "full")
        ):
            yield f"img/{palette}/{faces}.svg", draw(faces, H=_RED, S=_BLACK, **colours)
