"""Undoing the links that mail gateways and social sites wrap around a target, with no network."""

import base64
import re
import string
from collections.abc import Callable
from typing import NamedTuple

from urlwright.codec.decode import Decoder
from urlwright.parse.pairs import name_of
from urlwright.parse.parser import ABSOLUTE
from urlwright.parse.url import Url
from urlwright.rewrite.sites import SiteTable
from urlwright.syntax import data, limits

# Bytes that are not UTF-8 are the target's own business, and stay as escapes.
_DECODER = Decoder(on_invalid="keep")
_PROOFPOINT_V2 = str.maketrans("-_", "%/")
_PROOFPOINT_V3 = re.compile(r"/v3/__(.+?)__;([\w=-]*)!", re.ASCII)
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
    # As the wrapper spells it, decoded once. An audit needs what normalising would hide.
    text: str
    url: Url


class Chain(NamedTuple):
    """Where a wrapped link ends. `target` is None when the chain is longer than the limit."""

    target: Target | None

    @property
    def destination(self) -> Url | None:
        return self.target.url if self.target and self.target.url.is_web else None


def follow(url: Url, respell: Callable[[Url], Url] | None = None) -> Chain | None:
    """Follow known wrappers, or return None when `url` is none.

    A link also counts as a wrapper when `respell` turns it into one.
    """
    target = None
    for _ in range(limits.WRAPPER_HOPS + 1):
        inner = _target_of(url) or (respell and _target_of(respell(url)))
        if not inner:
            return Chain(target) if target else None
        target, url = inner, inner.url
    return Chain(None)


def _target_of(url: Url) -> Target | None:
    if not url.is_web or url.host is None:
        return None
    for wrapper in _WRAPPERS.find(url.host):
        if wrapper.covers(url.path):
            for text in _candidates(wrapper, url):
                if target := ABSOLUTE.try_parse(text):
                    return Target(text, target)
    return None


def _candidates(wrapper: _Wrapper, url: Url) -> list[str]:
    if wrapper.encoding == "proofpoint-v3":
        return _proofpoint_v3(url._replace(userinfo=None).href)
    # Of repeated names only the first counts, so that a long query costs one parse.
    pieces = {name_of(piece): piece for piece in reversed((url.query or "").split("&"))}
    values = [pieces[name].partition("=")[2] for name in wrapper.params if name in pieces]
    if wrapper.encoding == "proofpoint-v2":
        values = [value.translate(_PROOFPOINT_V2) for value in values]
    return [_DECODER.decode(value).text for value in values]


def _proofpoint_v3(href: str) -> list[str]:
    """Put back the characters that were lifted out of the target and replaced by `*` marks."""
    match = _PROOFPOINT_V3.match(href, href.index("/v3/"))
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
        return [target.decode()] if taken == len(lifted) else []
    except (ValueError, IndexError):
        return []


def _utf8_length(lead_byte: int) -> int:
    return 1 + (lead_byte >= 0xC0) + (lead_byte >= 0xE0) + (lead_byte >= 0xF0)
