"""No browser here is as old as Safari 16, so what it lacks is kept out of the sources."""

import re

import pytest

from app.web.assets import ASSETS

LACKING = {
    ".css": r"light-dark\(#|light-dark\(\w|@starting-style|@scope|@layer|^\s+&|\b\d+lh\b"
    r"|(?<!:is\():popover-open",
    ".js": r"\(\?<[!=]|\.(toSorted|toReversed|groupBy|withResolvers|checkVisibility|isWellFormed)\("
    r"|AbortSignal\.any|FormData\(\w+,|static \{",
}


@pytest.mark.parametrize("name", [name for name in ASSETS if name.endswith(tuple(LACKING))])
def test_nothing_needs_a_later_safari(name):
    lacking = LACKING[name[name.rindex(".") :]]
    assert not re.search(lacking, ASSETS[name].plain.decode(), re.M)
