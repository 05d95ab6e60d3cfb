"""The URLs that travel inside a URL's query."""

import re
from typing import NamedTuple

from urlwright.core.parse.pairs import read_pairs
from urlwright.core.parse.parser import ABSOLUTE
from urlwright.core.syntax import limits

_WEB_URL = re.compile("https?://", re.IGNORECASE)
# The colon of a nested URL, typed or escaped.
_COLON = re.compile(":|%3[Aa]")


class Nested(NamedTuple):
    param: str
    url: str
    depth: int


def nested_urls(query: str) -> list[Nested]:
    """Return each value that is an absolute http(s) URL, outermost first."""
    if not _COLON.search(query):
        return []
    found: list[Nested] = []
    queries = [query]
    for depth in range(1, limits.NESTED_DEPTH + 1):
        pairs = [pair for outer in queries if _COLON.search(outer) for pair in read_pairs(outer)]
        queries = []
        for name, value in pairs:
            if value and _WEB_URL.match(value) and (url := ABSOLUTE.try_parse(value)):
                found.append(Nested(name, value, depth))
                if url.query:
                    queries.append(url.query)
        if not queries:
            break
    return found
