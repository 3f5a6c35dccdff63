"""Reading the markup that docs/http.md promises."""

import html
import re
from functools import lru_cache
from html.parser import HTMLParser

HX = {"HX-Request": "true"}


@lru_cache(maxsize=8)
def _elements(text):
    """Returns the attributes of every element. Tests ask many things of one reply."""
    found = []

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attrs):
            found.append(dict(attrs))

    Parser().feed(text)
    return found


def having(response, attribute):
    """Returns the attributes of each element that has this one."""
    text = response if isinstance(response, str) else response.text
    return [dict(element) for element in _elements(text) if attribute in element]


def board(response):
    (element,) = having(response, "data-status")
    return element


def table(response):
    (element,) = having(response, "data-phase")
    return element


def cards(response):
    return [element["data-card"] for element in having(response, "data-card")]


def boast(response):
    (element,) = (it for it in having(response, "id") if it["id"] == "boast")
    return element["value"]


def marked(response, mark):
    return {card["id"][1:] for card in having(response, f"data-{mark}") if "id" in card}


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def figures(response):
    return {key: int(n) for key, n in re.findall(r'data-stat="([\w-]+)">(\d+)<', response.text)}


def deal_on(page):
    """The game and the number of the deal that a page shows."""
    (game,) = having(page, "data-path")
    _, slug, deal = game["data-path"].split("/")
    return slug, int(deal)
