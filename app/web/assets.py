"""Static files, read once like the code, and served from memory under one fingerprint.

One fingerprint for all lets modules and style sheets name each other by relative path.
"""

import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from babel import Locale

from app.engine.catalogue import GAMES
from app.resources import LOCALES, STATIC, TEMPLATES
from app.web.language.catalogues import CATALOGUES
from app.web.language.scripts import words_for_scripts
from app.web.language.wording import Language
from app.web.packs import pack_files
from app.web.solitaire.for_scripts import rules_as_data
from app.web.solitaire.placing import style_sheet

# Not from `mimetypes`: on Windows the registry can make a script text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


class Asset(NamedTuple):
    media_type: str
    plain: bytes
    gzipped: bytes


def _asset(name: str, body: bytes) -> Asset:
    return Asset(_TYPES[posixpath.splitext(name)[1]], body, gzip.compress(body, mtime=0))


def _teaching(module: str, facts: object) -> bytes:
    """A script that hands facts to one of the scripts' modules."""
    data = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    return f'import {{ learn }} from "{module}";\nlearn({data});\n'.encode()


def _files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(STATIC.rglob("*")):
        if path.suffix in _TYPES:
            yield path.relative_to(STATIC).as_posix(), path.read_bytes()
    yield from pack_files()
    languages = [Language(code, Locale.parse(code)) for code in CATALOGUES]
    for lang in languages:
        yield f"js/words/{lang.code}.js", _teaching("../words.js", words_for_scripts(lang))
    for slug, rules in GAMES.items():
        yield f"css/game-{slug}.css", style_sheet(rules).encode()
        for lang in languages:
            script = _teaching("../table/rules.js", rules_as_data(lang, rules))
            yield f"js/games/{slug}.{lang.code}.js", script


ASSETS = MappingProxyType({name: _asset(name, body) for name, body in _files()})
# A browser keeps the offline page, too, until the fingerprint changes.
_OFFLINE_PAGE = (TEMPLATES / "base.html", TEMPLATES / "offline.html", *LOCALES.glob("*/*.po"))
FINGERPRINT = hashlib.sha256(
    b"".join([*(it.plain for it in ASSETS.values()), *map(Path.read_bytes, sorted(_OFFLINE_PAGE))])
).hexdigest()[:10]


def find_asset(name: str) -> Asset | None:
    """A file; or, for a name such as `css/base,cards.css`, those style sheets as one."""
    listed = re.fullmatch(r"css/(.+,.+)\.css", name)
    if not listed:
        return ASSETS.get(name)
    sheets = tuple(dict.fromkeys(f"css/{sheet}.css" for sheet in listed[1].split(",")))
    return _joined(sheets) if all(sheet in ASSETS for sheet in sheets) else None


@lru_cache(maxsize=128)
def _joined(sheets: tuple[str, ...]) -> Asset:
    return _asset(sheets[0], b"\n".join(ASSETS[sheet].plain for sheet in sheets))


def static_url(name: str) -> str:
    if not find_asset(name):
        raise KeyError(f"no static file {name}")
    return f"/static/{FINGERPRINT}/{name}"


def module_urls(entry: str) -> tuple[str, ...]:
    """A script and all that it imports, for preloading in one round trip."""
    names = [entry]
    for name in names:
        for imported in re.findall(
            r'^(?:import|}).*"(\.[^"]+)";', ASSETS[name].plain.decode(), re.M
        ):
            if (path := posixpath.normpath(f"{name}/../{imported}")) not in names:
                names.append(path)
    return tuple(map(static_url, names))
