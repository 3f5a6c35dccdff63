"""Nothing is untranslated, stale or unusable, in any language."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from PIL import ImageFont

from app.engine.catalogue import GAMES
from app.locales.english import ENGLISH
from app.resources import LOCALES, STATIC, TEMPLATES
from app.web.language import scripts
from app.web.pictures import FONT
from tools.catalogues import OWN_PAGES, forms, messages_in_sources, read, stamp, untranslated

every_language = pytest.mark.parametrize(
    "folder", [path.parent for path in LOCALES.glob("*/messages.po")], ids=lambda path: path.name
)
NOUNS = {"card", "rank", "ranks", "one", "other", "index", "above"}
# The codes that are put together from a card, a game or the like.
FAMILIES = re.compile(
    r"(Spanish |a )?(ranks?|suit|index) \w|bot [A-Z]\w+|(side|phase|field|pile) \w+"
    r"|(do|did|can't press|toward:) [a-z ]+"
)


def fields(text):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]


def text_of(folder, pattern):
    return "".join(path.read_text(encoding="utf-8") for path in Path(folder).rglob(pattern))


@pytest.fixture(scope="module")
def sources():
    return messages_in_sources()


@pytest.mark.slow
@every_language
def test_the_catalogue_has_each_message_and_no_other(folder, sources):
    catalogue = read(folder / "messages.po")
    theirs, ours = ({(m.context, m.id) for m in each if m.id} for each in (catalogue, sources))
    assert (theirs ^ ours, catalogue.obsolete) == (set(), {}), "run `make messages`"
    assert untranslated(catalogue) == []


@every_language
def test_each_translation_has_the_facts_of_its_english_and_no_markup(folder):
    catalogue = read(folder / "messages.po")
    nouns = [m.string for m in catalogue if (m.context or "").startswith("rank")]
    genders = max(int(noun.partition("|")[2] or 1) for noun in nouns)
    for message in filter(lambda m: m.id, catalogue):
        english = {name for text in forms(message.id) for name, _ in fields(text)}
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for text in forms(message.string):
            assert {name for name, _ in fields(text)} | {"count"} == english | {"count"}, text
            assert not re.search(r'[<>&"]', text)
            for name, agreeing in fields(text):
                assert not agreeing or (name in NOUNS and agreeing.count("|") == genders - 1), text


@every_language
def test_each_rules_page_follows_the_present_english(folder):
    def shape(text):
        return re.findall(
            r'<(?:h2|li|p)\b|(?:diagram|hand)\("[^"]+"|call question|set \w+ =|glossary\(', text
        )

    names = {english.relative_to(TEMPLATES) for english in OWN_PAGES}
    assert {page.relative_to(folder) for page in folder.rglob("*.html")} == names
    for english in OWN_PAGES:
        text = (folder / english.relative_to(TEMPLATES)).read_text(encoding="utf-8")
        assert text.startswith(stamp(english)), english.name
        assert shape(text) == shape(english.read_text(encoding="utf-8"))


@every_language
def test_the_picture_s_font_has_every_letter(folder, sources):
    font, catalogue = ImageFont.truetype(FONT, 20), read(folder / "messages.po")
    drawn = [m for m in sources if "web/pictures.py" in str(m.locations)]
    assert drawn
    drawn += [m for m in sources if m.context == "game"]
    texts = [catalogue.get(m.id, m.context).string for m in drawn]
    missing = bytes(font.getmask("\uffff"))
    assert {c for c in "".join(texts) + "¿áñ" if bytes(font.getmask(c)) == missing} == set()
    assert bytes(font.getmask("猫")) == missing


@pytest.mark.slow
def test_each_phrase_has_a_code_and_its_facts_and_each_code_is_used():
    python = [p for p in LOCALES.parent.rglob("*.py") if p.parent != LOCALES]
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in python]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    for node in nodes:
        is_phrase = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase"
        if is_phrase and isinstance(node.args[0], ast.Constant):
            text, plural, _ = ENGLISH[node.args[0].value]
            wanted = {name for name, _ in fields(plural or text)}
            assert {keyword.arg for keyword in node.keywords} in (wanted, set())
    used = {node.value for node in nodes if isinstance(node, ast.Constant)}
    used |= {*GAMES, *re.findall(r'phrase\("(.+?)"', text_of(TEMPLATES, "*.html"))}
    assert [code for code in ENGLISH if code not in used and not FAMILIES.fullmatch(code)] == []


def test_the_scripts_use_just_the_sentences_that_they_are_sent_and_hold_none():
    source = re.sub(r"/\*.*?\*/|(?<![:\w])//.*", "", text_of(STATIC / "js", "*.js"))
    choices = re.findall(r'words\((?:[^"`;]*? \? "([^"]+)" : )?"([^"{]+)"', source)
    asked = {code for codes in choices for code in codes if code}
    families = tuple(re.findall(r"words\(`([^$`]+)\$", source))
    sent = {*scripts.MESSAGES, *scripts.SHARED}
    assert asked | {code for code in sent if code.startswith(families)} == sent
    assert re.findall(r"""["`][A-Z][a-z]+[ .…].*""", source) == []
    assert re.findall(r'content: "\w', text_of(STATIC / "css", "*.css")) == []


def test_no_template_has_words_of_its_own():
    """Even in a branch that no tour of the pages reaches."""
    found = {}
    for path in set(TEMPLATES.rglob("*.html")) - set(OWN_PAGES):
        markup = re.sub(
            r"(?s)\{% block kind.*?endblock %\}|\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}",
            "",
            path.read_text(encoding="utf-8"),
        )
        labels = re.findall(r'(?:aria-label|alt|title)="([^"]*)"', markup)
        text = re.sub(r'<[^>]*>|[\w-]+="[^"]*"', " ", markup) + " ".join(labels)
        if words := set(re.findall(r"[A-Za-z]{2,}", text)) - {"Monte", "UTC", "Esc", "Ctrl"}:
            found[path.name] = words
    assert found == {}


def test_no_two_files_of_english_give_the_same_code():
    pattern = re.compile(r'^    "([^"]+)": ', re.MULTILINE)
    codes = [
        code for path in LOCALES.glob("*.py") for code in pattern.findall(path.read_text("utf-8"))
    ]
    assert len(codes) > 300
    assert [code for code in set(codes) if codes.count(code) > 1] == []
