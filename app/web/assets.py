"""Static files, held in memory under one fingerprint.

One fingerprint for all lets modules and style sheets name each other by relative path.
"""

import gzip
import hashlib
import posixpath
import re
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.resources import STATIC, TEMPLATES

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


def _load() -> dict[str, Asset]:
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _TYPES
    }
    # The card sprites are templates, so that a pip or a court figure is drawn once.
    art = Environment(loader=FileSystemLoader(TEMPLATES / "art"), undefined=StrictUndefined)
    for name in art.list_templates(["svg"]):
        files[f"img/{name}"] = " ".join(art.get_template(name).render().split()).encode()
    return {
        name: Asset(_TYPES[name[name.rindex(".") :]], body, gzip.compress(body, mtime=0))
        for name, body in files.items()
    }


ASSETS = _load()
FINGERPRINT = hashlib.sha256(b"".join(asset.plain for asset in ASSETS.values())).hexdigest()[:10]


def static_url(name: str) -> str:
    if name not in ASSETS:
        raise KeyError(f"no static file {name}")
    return f"/static/{FINGERPRINT}/{name}"


@cache
def module_urls(entry: str) -> list[str]:
    """A script and all that it imports, for preloading in one round trip."""
    names = [entry]
    for name in names:
        for imported in re.findall(
            r'^(?:import|}).*"(\.[^"]+)";', ASSETS[name].plain.decode(), re.M
        ):
            if (path := posixpath.normpath(f"{name}/../{imported}")) not in names:
                names.append(path)
    return [static_url(name) for name in names]
