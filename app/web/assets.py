"""Static files, read once like the code, and served from memory under one fingerprint.

One fingerprint for all lets modules and style sheets name each other by relative path.
"""

import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterable, Iterator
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
_IMPORT = re.compile(r'^import [^"]*"(\.[^"]+)";\n', re.MULTILINE)


class Asset(NamedTuple):
    media_type: str
    plain: bytes
    gzipped: bytes


def _asset(name: str, body: bytes) -> Asset:
    return Asset(_TYPES[posixpath.splitext(name)[1]], body, gzip.compress(body, mtime=0))


def _teaching(module: str, function: str, facts: object) -> bytes:
    """A script that hands facts to one of the scripts' modules."""
    data = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    return f'import {{ {function} }} from "{module}";\n{function}({data});\n'.encode()


def _files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(STATIC.rglob("*")):
        if path.suffix in _TYPES:
            yield path.relative_to(STATIC).as_posix(), path.read_bytes()
    yield from pack_files()
    languages = [Language(code, Locale.parse(code)) for code in CATALOGUES]
    for lang in languages:
        yield (
            f"js/words/{lang.code}.js",
            _teaching("../words.js", "learnWords", words_for_scripts(lang)),
        )
    for slug, rules in GAMES.items():
        yield f"css/game-{slug}.css", style_sheet(rules).encode()
        for lang in languages:
            script = _teaching("../table/rules.js", "learnRules", rules_as_data(lang, rules))
            yield f"js/games/{slug}.{lang.code}.js", script


ASSETS = MappingProxyType({name: _asset(name, body) for name, body in _files()})
# A browser keeps a few pages, too, until the fingerprint changes.
_PAGES = (*TEMPLATES.rglob("*.html"), *LOCALES.rglob("*.html"), *LOCALES.glob("*/*.po"))
FINGERPRINT = hashlib.sha256(
    b"".join([*(it.plain for it in ASSETS.values()), *map(Path.read_bytes, sorted(_PAGES))])
).hexdigest()[:10]


def find_asset(name: str) -> Asset | None:
    """A file; or, for a name such as `css/base,cards.css` or `js/words/en,page.js`, all as one."""
    listed = re.fullmatch(r"(css|js)/(.+,.+)\.\1", name)
    if not listed:
        return ASSETS.get(name)
    kind = listed[1]
    parts = tuple(dict.fromkeys(f"{kind}/{part}.{kind}" for part in listed[2].split(",")))
    return _joined(parts) if all(part in ASSETS for part in parts) else None


@lru_cache(maxsize=128)
def _joined(parts: tuple[str, ...]) -> Asset:
    """Files as one, since each request costs a round trip. A module follows those that it imports.

    Joined modules share one scope. So their imports go, and no two may declare the same name.
    """
    texts = (_IMPORT.sub("", ASSETS[name].plain.decode()) for name in with_imports(parts))
    return _asset(parts[0], "\n".join(texts).encode())


def with_imports(names: Iterable[str]) -> list[str]:
    """Modules and all that they import, in the order in which a browser would run them."""
    begun, ordered = set(), []

    def visit(name: str) -> None:
        if name not in begun:
            begun.add(name)
            for imported in _IMPORT.findall(ASSETS[name].plain.decode()):
                visit(posixpath.normpath(f"{name}/../{imported}"))
            ordered.append(name)

    for name in names:
        visit(name)
    return ordered


def static_url(name: str) -> str:
    if not find_asset(name):
        raise KeyError(f"no static file {name}")
    return f"/static/{FINGERPRINT}/{name}"
