"""Finding the credentials and secret parameters in a text, whether or not it parses as a URL."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from urlwright.core.parse.pairs import names_of
from urlwright.core.rewrite.signatures import SIGNATURE_PARAMS, signature_params
from urlwright.core.secrets.credentials import credential_spans
from urlwright.core.syntax import data, limits
from urlwright.core.syntax.escapes import HEX

_LISTS = data.load("secrets")


def _folded(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")


_ENDINGS = tuple(map(_folded, _LISTS["endings"]))
_NAMES = frozenset(map(_folded, _LISTS["names"]))
_QUIET: dict[str, list[str]] = _LISTS["quiet"]
_WORDS = {*_ENDINGS, *_NAMES, *_QUIET, *map(_folded, SIGNATURE_PARAMS)}
_SHORTEST_WORDS = [word for word in _WORDS if not any(w != word and w in word for w in _WORDS)]
_ESCAPED_LETTER_OR_AT = re.compile("%(?:25)*(?:[4-7]|2d)")

_NAME = r"([\w.%\[\]+ -]+)="
_PARAMETER = re.compile(f"(?<![^?&#;=]){_NAME}")
_QUERY_VALUE = re.compile("[^&#]*")
_SEMICOLON_VALUE = re.compile("[^;&#]*")
_UP_TO_PATH_END = re.compile("(?:[^/?#]*//[^/?#]*)?/(?!/)[^?#]*")
_PATH_VALUE = re.compile("[^;/?#]*")
# Drivers differ: `;a=1;b={x;y}`, `:a=1;`, `/A=1,B=2`, `(a=1)(b=2)`.
_JDBC_PARAMETER = re.compile(f"(?<![^?&#;=:/,(]){_NAME}")
_JDBC_VALUE = re.compile(r"\{(?:[^}]|\}\})*\}?[^;]*|[^;]*")
_JDBC_LIST_VALUE = re.compile("[^,)]*")

_AUTHORITY = re.compile("(?:[^/?#]*//[^/?#]*)?")
_PIECE = re.compile("[^?&#]+")
_ASCII_ESCAPE = re.compile(f"%[2-7]{HEX}")
_ESCAPED_DELIMITER = re.compile("%(?:25)*(?:2[36Ff]|3[AaBbDdFf]|40)")
# One more than a full chain of wrappers around a nested URL.
_DEEPEST = limits.WRAPPER_HOPS + 2


class Secret(NamedTuple):
    start: int
    end: int
    # The parameter's name, when it is one that should not be in a URL at all.
    name: str | None = None


def find_secrets(text: str) -> list[Secret]:
    """Return the secrets in text order. They may overlap."""
    return sorted(_secrets(text, 0), key=itemgetter(0)) if _may_hold_secret(text) else []


def _may_hold_secret(text: str) -> bool:
    """Rule most texts out cheaply: a secret needs an `@` or a listed word, perhaps escaped."""
    return "@" in text or (("=" in text or "%" in text) and _may_hold_word(text))


def _may_hold_word(text: str) -> bool:
    folded = _folded(text)
    return any(map(folded.__contains__, _SHORTEST_WORDS)) or (
        "%" in text and _ESCAPED_LETTER_OR_AT.search(folded) is not None
    )


def _secrets(text: str, depth: int) -> Iterator[Secret]:
    if "@" in text and (":" in text or "//" in text):
        yield from (Secret(*span) for span in credential_spans(text, is_whole_url=depth == 0))
    if "=" in text and _may_hold_word(text):
        yield from _parameters(text)
    if "%" in text and _ESCAPED_DELIMITER.search(text):
        yield from _under_escapes(text, depth)


def _parameters(text: str) -> Iterator[Secret]:
    jdbc = "jdbc:" in text.lower()
    matches = list((_JDBC_PARAMETER if jdbc else _PARAMETER).finditer(text))
    if not matches:
        return
    names = names_of([match[1] for match in matches])
    present = set(map(str.lower, names))
    quiet = {name for name, beside in _QUIET.items() if present.issuperset(beside)}
    if not SIGNATURE_PARAMS.isdisjoint(present):
        quiet |= signature_params(present)
    loud = set(filter(_is_secret, set(names)))
    path = _UP_TO_PATH_END.match(text)
    path_end = path.end() if path else 0
    done = 0
    for match, name in zip(matches, names, strict=True):
        if (name in loud or name.lower() in quiet) and match.end() > done:
            value = _value_pattern(match, jdbc, path_end).match(text, match.end())
            if value and value[0]:
                done = value.end()
                yield Secret(match.end(), done, name if name in loud else None)


def _is_secret(name: str) -> bool:
    folded = _folded(name).strip().removesuffix("[]")
    # A form's `user[password]` is as secret as `password`.
    return folded in _NAMES or folded.removesuffix("]").endswith(_ENDINGS)


def _value_pattern(parameter: re.Match[str], jdbc: bool, path_end: int) -> re.Pattern[str]:
    """A value ends at the kind of separator that came before its name."""
    text, start = parameter.string, parameter.start()
    separator = text[start - 1 : start]
    if separator in "?&#=" or text.endswith("&amp;", 0, start):
        return _QUERY_VALUE
    if jdbc:
        return _JDBC_VALUE if separator in ";:" else _JDBC_LIST_VALUE
    return _PATH_VALUE if start < path_end else _SEMICOLON_VALUE


def _under_escapes(text: str, depth: int) -> Iterator[Secret]:
    """Search each piece of the path, the query and the fragment again, one layer down."""
    authority = _AUTHORITY.match(text)
    searched: dict[str, list[Secret]] = {}
    for piece in _PIECE.finditer(text, authority.end() if authority and depth == 0 else 0):
        raw = piece[0]
        if "%" in raw and _ESCAPED_DELIMITER.search(raw) and _may_hold_secret(raw):
            if raw not in searched:
                searched[raw] = _in_decoded(raw, depth)
            for start, end, name in searched[raw]:
                yield Secret(piece.start() + start, piece.start() + end, name)


def _in_decoded(raw: str, depth: int) -> list[Secret]:
    if depth == _DEEPEST:
        return [Secret(raw.find("=") + 1, len(raw))]
    decoded = _ASCII_ESCAPE.sub(lambda escape: chr(int(escape[0][1:], 16)), raw)
    inner = list(_secrets(decoded, depth + 1))
    if not inner:
        return []
    # Where each escape's character stands in the decoded text.
    shrunk = [match.start() - 2 * count for count, match in enumerate(_ASCII_ESCAPE.finditer(raw))]
    return [
        Secret(start + 2 * bisect_left(shrunk, start), end + 2 * bisect_left(shrunk, end), name)
        for start, end, name in inner
    ]
