"""`make messages`: finds every message in the sources, and brings the catalogues up to date."""

import hashlib
import sys

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app.locales.english import ENGLISH
from app.locales.messages import as_messages
from app.resources import LOCALES, TEMPLATES
from app.web.language.scripts import MESSAGES

# Each language has its own copy of these: every game's rules, and its few short texts.
OWN_PAGES = sorted([*(TEMPLATES / "rules").iterdir(), *(TEMPLATES / "games").iterdir()])


def messages_in_sources():
    found = Catalog()
    for text, plural, context in (*ENGLISH.values(), *as_messages(MESSAGES).values()):
        found.add((text, plural) if plural else text, context=context or None)
    for folder, pattern, method in (
        (LOCALES.parent, "**.py", "python"),
        (TEMPLATES, "**.html", "jinja2.ext:babel_extract"),
    ):
        for name, line, text, _, context in extract_from_dir(
            folder, [(pattern, method)], {pattern: {"silent": "false"}}
        ):
            found.add(text, locations=[(f"{folder.name}/{name}", line)], context=context)
    return found


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def untranslated(catalogue):
    return [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))]


def stamp(english_page):
    """The first line of a translated page, which ties it to the English that it follows."""
    digest = hashlib.sha256(english_page.read_text(encoding="utf-8").encode()).hexdigest()[:8]
    return f"{{# Follows {digest} #}}"


if __name__ == "__main__":
    for code in sys.argv[1:]:
        if not (path := LOCALES / code / "messages.po").exists():
            write(path, Catalog(code, project="Monte", header_comment="", fuzzy=False))
    messages = messages_in_sources()
    for path in sorted(LOCALES.glob("*/messages.po")):
        catalogue = read(path)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalogue)
        print(f"{path}: {len(untranslated(catalogue))} to translate")
        for english in OWN_PAGES:
            page = path.parent / english.relative_to(TEMPLATES)
            if not (page.exists() and page.read_text(encoding="utf-8").startswith(stamp(english))):
                print(f"{page}: translate {english}, and begin it with {stamp(english)}")
