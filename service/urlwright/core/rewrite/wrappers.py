"""Undoing the links that mail gateways and social sites wrap around a target, with no network."""

import base64
import re
import string
from collections.abc import Callable
from typing import NamedTuple

from urlwright.core.codec.percent import escape_stray_percents, unescape_bytes
from urlwright.core.parse.parser import ABSOLUTE
from urlwright.core.parse.query import Query
from urlwright.core.parse.url import Url
from urlwright.core.rewrite.sites import SiteTable
from urlwright.core.syntax import data, limits
from urlwright.core.syntax.whitespace import clean

_BACK_TO_ESCAPES = {0xDC00 + byte: f"%{byte:02X}" for byte in range(0x80, 0x100)}
_PROOFPOINT_V2 = str.maketrans("-_", "%/")
_PROOFPOINT_V3 = re.compile(r"(?:[^/]*//[^/]*)?/v3/__(.+?)__;([\w=-]*)!", re.ASCII)
# Mail clients often squeeze the `//` of a target that stands in a path.
_LOST_SLASH = re.compile("^(https?:/)(?!/)")
_PROOFPOINT_MARKS = re.compile(r"\*\*[\w-]|\*", re.ASCII)
_RUN_LENGTHS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"


class _Wrapper(NamedTuple):
    path: str
    params: list[str]
    encoding: str | None

    def covers(self, path: str) -> bool:
        if self.path.endswith("*"):
            return path.startswith(self.path[:-1])
        return path.removesuffix("/") == self.path.removesuffix("/")


_WRAPPERS = SiteTable(
    (row["site"], _Wrapper(row["path"], row.get("params", []), row.get("encoding")))
    for row in data.load("wrappers")["wrappers"]
)


class Target(NamedTuple):
    # As it was spelled. An audit needs what normalising would hide, and so does Proofpoint.
    text: str
    url: Url


class Chain(NamedTuple):
    """Where a wrapped link ends. `target` is None when the chain is longer than the limit."""

    target: Target | None

    @property
    def destination(self) -> Url | None:
        return self.target.url if self.target and self.target.url.is_web else None


def follow(text: str, url: Url, respell: Callable[[Url], Url] | None = None) -> Chain | None:
    """Follow known wrappers, or return None when `url`, typed as `text`, is none.

    A link also counts as a wrapper when `respell` turns it into one.
    """
    if respell is None and not _WRAPPERS.find(url.host or ""):
        return None
    link, target = Target(text, url), None
    for _ in range(limits.WRAPPER_HOPS + 1):
        inner = _target_of(link)
        if not inner and respell:
            respelled = respell(link.url)
            inner = _target_of(Target(respelled.href, respelled))
        if not inner:
            return Chain(target) if target else None
        link = target = inner
    return Chain(None)


def _target_of(link: Target) -> Target | None:
    url = link.url
    if not url.is_web or url.host is None:
        return None
    for wrapper in _WRAPPERS.find(url.host):
        if wrapper.covers(url.path):
            for text in _candidates(wrapper, link):
                if target := ABSOLUTE.try_parse(text):
                    return Target(text, target)
    return None


def _candidates(wrapper: _Wrapper, link: Target) -> list[str]:
    if wrapper.encoding == "proofpoint-v3":
        return _proofpoint_v3(clean(link.text).text)
    # Of repeated names only the first counts, so that a long query costs one parse.
    query = Query.split(link.url.query)
    values = list(filter(None, map(query.raw_value, wrapper.params)))
    if wrapper.encoding == "proofpoint-v2":
        values = [value.translate(_PROOFPOINT_V2) for value in values]
    return [_decode_once(value) for value in values]


def _decode_once(value: str) -> str:
    """Bytes that are not UTF-8 are the target's own business, and stay as escapes."""
    text = unescape_bytes(escape_stray_percents(value)).decode(errors="surrogateescape")
    return text if text.isprintable() else text.translate(_BACK_TO_ESCAPES)


def _proofpoint_v3(text: str) -> list[str]:
    """Put back the characters that were lifted out of the target and replaced by `*` marks."""
    match = _PROOFPOINT_V3.match(text)
    if not match:
        return []
    literals = _PROOFPOINT_MARKS.split(match[1])
    try:
        lifted = base64.urlsafe_b64decode(match[2] + "==")
        target = bytearray(literals[0].encode())
        taken = 0
        for mark, literal in zip(_PROOFPOINT_MARKS.findall(match[1]), literals[1:], strict=True):
            size = _utf8_length(lifted[taken]) if mark == "*" else 2 + _RUN_LENGTHS.index(mark[2])
            target += lifted[taken : taken + size] + literal.encode()
            taken += size
        return [_LOST_SLASH.sub(r"\1/", target.decode())] if taken == len(lifted) else []
    except (ValueError, IndexError):
        return []


def _utf8_length(lead_byte: int) -> int:
    return 1 + (lead_byte >= 0xC0) + (lead_byte >= 0xE0) + (lead_byte >= 0xF0)
