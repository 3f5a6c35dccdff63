"""The languages that Monte has: English, and each folder of `app/locales` with a catalogue."""

import io
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from types import MappingProxyType

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.resources import LOCALES

SOURCE = "en"


def _read(path: Path) -> NullTranslations:
    """Compile a catalogue in memory, so that there is no build step and no stale file."""
    compiled = io.BytesIO()
    with path.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


CATALOGUES = MappingProxyType(
    {SOURCE: NullTranslations()}
    | {path.parent.name: _read(path) for path in sorted(LOCALES.glob("*/messages.po"))}
)
