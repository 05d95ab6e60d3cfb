"""Finding the passwords and secret parameters in a text, whether or not it parses as a URL."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from urlwright.parse.pairs import names_of
from urlwright.rewrite.signatures import SIGNATURE_PARAMS, signing_of
from urlwright.syntax import data, limits, passwords
from urlwright.syntax.escapes import HEX
from urlwright.syntax.layout import HOSTLESS_SCHEMES, split

_LISTS = data.load("secrets")


def _folded(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")


_ENDINGS = tuple(map(_folded, _LISTS["endings"]))
_NAMES = frozenset(map(_folded, _LISTS["names"]))
# A form's `user[password]` is as secret as `password`.
_SECRET_NAME = re.compile(
    rf"(?:(?:^ *|\[)(?:{'|'.join(sorted(_NAMES))})|{'|'.join(_ENDINGS)}) *\]?(?:\[\])?\Z"
)
_QUIET: dict[str, list[str]] = _LISTS["quiet"]

# Every secret needs one of these somewhere, which lets most URLs through in one search.
_WORDS = {*_ENDINGS, *_NAMES, *_QUIET, *map(_folded, SIGNATURE_PARAMS)}
_SHORTEST_WORDS = [word for word in _WORDS if not any(w != word and w in word for w in _WORDS)]
_ESCAPED_NAME_OR_AT = re.compile("%(?:25)*(?:[4-7]|2d)")

_PARAMETER = re.compile(r"([?&#;])([^?&#;=]*)=")
_QUERY_VALUE = re.compile("[^&#]*")
_SEMICOLON_VALUE = re.compile("[^;&#?]*")
_JDBC_VALUE = re.compile(r"\{(?:[^}]|\}\})*\}?[^;]*|[^;]*")
_AUTHORITY = re.compile(r"(?i)(\bhttps?:[/\\]*)|//|\\\\")
_AUTHORITY_WINDOW = re.compile(r"(?is)(?:(?!://|[=/]https?:).)*")
_BARE_CREDENTIALS = re.compile(r"(?:(?i:sips?):)?([^\s:/?#]*):(?![/\\]{2})")
_ORACLE_CREDENTIALS = re.compile(r"(?i)jdbc:oracle:\w+:[^/@:]+/(.+)@")
# A value, or failing that whatever else stands between the delimiters of a query.
_ESCAPED_VALUE = re.compile(r"(?<==)[^&#]+|[^?&#=]+")
_ASCII_ESCAPE = re.compile(f"%[2-7]{HEX}")
_ESCAPED_DELIMITER = re.compile("%(?:25)*(?:3[Dd]|40)")
# One more than a full chain of wrappers around a nested URL.
_DEEPEST = limits.WRAPPER_HOPS + 2


class Secret(NamedTuple):
    start: int
    end: int
    # The parameter's name, when it is one that should not be in a URL at all.
    name: str | None = None
    nested: bool = False


def find_secrets(text: str) -> list[Secret]:
    """Return the secrets in text order. They may overlap."""
    if "@" not in text and not (("=" in text or "%" in text) and _may_hide_secret(text)):
        return []
    return sorted(_secrets(text, 0), key=lambda secret: secret.start)


def _may_hide_secret(text: str) -> bool:
    folded = _folded(text)
    return any(map(folded.__contains__, _SHORTEST_WORDS)) or (
        "%" in text and _ESCAPED_NAME_OR_AT.search(folded) is not None
    )


def _secrets(text: str, depth: int) -> Iterator[Secret]:
    if "@" in text:
        yield from _credentials(text, bare=depth == 0)
    if "=" in text and _may_hide_secret(text):
        yield from _parameters(text)
    if "%" in text and _ESCAPED_DELIMITER.search(text):
        yield from _under_escapes(text, depth)


def _credentials(text: str, bare: bool) -> Iterator[Secret]:
    """Look behind every `//`, since a URL may sit unescaped inside another or inside prose."""
    if bare and (oracle := _ORACLE_CREDENTIALS.match(text)):
        yield Secret(*oracle.span(1))
    elif bare and (user := _BARE_CREDENTIALS.match(text)):
        # `ann:hunter2@example.com` parses, with `ann` for its scheme.
        is_scheme = user[1].lower() in HOSTLESS_SCHEMES or "://" in text.partition("@")[0]
        if not is_scheme:
            yield from _userinfo(text[user.start(1) :], user.start(1), web=False)
    position, last_at = 0, text.rindex("@")
    while opening := _AUTHORITY.search(text, position, last_at):
        window = _AUTHORITY_WINDOW.match(text, opening.end())
        assert window is not None
        # The first authority may hold anything in its password. Later ones end at the next URL.
        rest = text[opening.end() :] if position == 0 else window[0]
        if "@" in rest:
            yield from _userinfo(rest, opening.end(), web=opening[1] is not None)
        position = max(opening.end(), window.end() - len("https"))


def _userinfo(rest: str, offset: int, web: bool) -> Iterator[Secret]:
    """Find the secret in text that starts at an authority."""
    # A backslash ends the authority for browsers but not for other parsers: take the longer.
    prefix = "http://" if web else "any://"
    text = prefix + rest.replace("\\", "_")
    layout = split(text)
    end = passwords.userinfo_end(text, layout) or (layout.userinfo and layout.userinfo[1])
    if not end or not layout.authority:
        return
    start = layout.authority[0]
    username, _, password = text[start:end].partition(":")
    shift = offset - len(prefix)
    if password:
        yield Secret(end - len(password) + shift, end + shift)
    elif username and web:
        yield Secret(start + shift, start + len(username) + shift)


def _parameters(text: str) -> Iterator[Secret]:
    # The leading separator lets a bare `token=abc` count, as a query or as a nested value.
    text = f"&{text}"
    matches = list(_PARAMETER.finditer(text))
    names = names_of([match[2] for match in matches])
    present = set(map(str.lower, names))
    signing = signing_of(present)
    quiet = {name for name, beside in _QUIET.items() if present.issuperset(beside)}
    quiet |= {signing.param} if signing else set()
    loud = {name for name in set(names) if _SECRET_NAME.search(_folded(name))}
    done = 0
    for match, name in zip(matches, names, strict=True):
        if match.end() > done and (name in loud or name.lower() in quiet):
            end = _value_end(text, match)
            if end > match.end():
                yield Secret(match.end() - 1, end - 1, name if name in loud else None)
                done = end


def _value_end(text: str, parameter: re.Match[str]) -> int:
    if parameter[1] != ";" or text.endswith("&amp", 0, parameter.start()):
        pattern = _QUERY_VALUE
    else:
        pattern = _JDBC_VALUE if text[1:6].lower() == "jdbc:" else _SEMICOLON_VALUE
    value = pattern.match(text, parameter.end())
    assert value is not None
    return value.end()


def _under_escapes(text: str, depth: int) -> Iterator[Secret]:
    """Decode each value that hides a `=` or an `@`, search it, and map what is found back."""
    for value in _ESCAPED_VALUE.finditer(text):
        raw = value[0]
        if not _ESCAPED_DELIMITER.search(raw):
            continue
        # Credentials need a colon and an at sign; either may be escaped.
        if not _may_hide_secret(raw) and not ("@" in raw and ":" in raw.lower().replace("3a", ":")):
            continue
        if depth == _DEEPEST:
            yield Secret(*value.span(), nested=True)
            continue
        decoded = _ASCII_ESCAPE.sub(lambda escape: chr(int(escape[0][1:], 16)), raw)
        inner = list(_secrets(decoded, depth + 1))
        if not inner:
            continue
        # Where each escape's character stands in the decoded text.
        shrunk = [m.start() - 2 * count for count, m in enumerate(_ASCII_ESCAPE.finditer(raw))]
        for secret in inner:
            start, end = (value.start() + at + 2 * bisect_left(shrunk, at) for at in secret[:2])
            yield Secret(start, end, secret.name, nested=True)
