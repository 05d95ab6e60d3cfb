"""Parsing as browsers do.

Past the plainest URLs, ada decides what is valid. The raw layout only explains a failure.
"""

import re
from collections.abc import Iterable

import ada_url

from urlwright.core.parse.base import shortest_base
from urlwright.core.parse.url import Url
from urlwright.core.syntax import hosts, limits
from urlwright.core.syntax.findings import RefusalError, name_character
from urlwright.core.syntax.layout import (
    QUOTED_URL,
    SCHEME,
    SPECIAL_SCHEMES,
    Layout,
    scheme_typo,
    split,
    split_from_host,
    starts_at_host,
)
from urlwright.core.syntax.spans import cut
from urlwright.core.syntax.whitespace import PASTED, clean

_BARE_IPV6 = re.compile("(?=.*::|(?:[^:]*:){7})[0-9A-Fa-f:.]+")
_VALID_PORT = re.compile("0*([0-9]{0,5})")
# Below these lengths, handing text straight to ada is cheap whatever it holds.
_SHORT_URL = 256
_SHORT_BASE = 2048


class Parser:
    """Parses references under one `base` and `default_scheme`."""

    def __init__(self, base: str | None = None, default_scheme: str | None = None) -> None:
        self.base = None if base is None else _parse_base(base)
        self.default_scheme = default_scheme if base is None else None
        self._base_scheme = self.base.scheme if self.base else None
        self._base_href = self.base._replace(fragment=None).href if self.base else None

    def parse(self, source: str) -> Url:
        url = Url.from_plain(source) or self._try_in_full(source)
        if url is None:
            cleaned = clean(source)
            refusal = self.why_invalid(cleaned.text)
            refusal.span = refusal.span and cleaned.locate(*refusal.span)
            raise refusal
        return url

    def try_parse(self, source: str) -> Url | None:
        return Url.from_plain(source) or self._try_in_full(source)

    def _try_in_full(self, source: str) -> Url | None:
        if self.default_scheme and self.supplies_scheme(text := clean(source).text):
            source = f"{self.default_scheme}://{text}"
        if len(source) > _SHORT_URL and ("%" in source or not source.isascii()):
            converted = self._with_ascii_host(clean(source).text)
            if converted is None:
                return None
            source = converted
        try:
            if self.base is None or self._base_href is None:
                return Url.from_href(ada_url.normalize_url(source))
            base: str | None = self._base_href
            if len(self._base_href) > _SHORT_BASE:
                base = shortest_base(self.base, clean(source).text)
            href = ada_url.join_url(base, source) if base else ada_url.normalize_url(source)
        except ValueError:
            return None
        return Url.from_href(href)

    def supplies_scheme(self, text: str) -> bool:
        return self.default_scheme is not None and starts_at_host(text)

    def layout(self, text: str) -> Layout:
        """Split cleaned text the way this parser reads it."""
        if self.default_scheme and starts_at_host(text):
            return split_from_host(text)
        return split(text, self._base_scheme)

    def _with_ascii_host(self, text: str) -> str | None:
        """Hold an international host to its limit, and spare ada converting a long one twice."""
        layout = self.layout(text)
        typed = cut(text, layout.host)
        if layout.host is None or len(typed) < _SHORT_URL // 4:
            return text
        if (cut(text, layout.scheme).lower() or self._base_scheme) not in SPECIAL_SCHEMES:
            return None if hosts.is_too_long(typed) else text
        host = hosts.to_ascii(typed)
        return host and text[: layout.host[0]] + host + text[layout.host[1] :]

    def why_invalid(self, text: str) -> RefusalError:
        """Name the cause for cleaned text that did not parse."""
        whole = (0, len(text))
        if text and text[0] in PASTED and SCHEME.match(text.lstrip(PASTED)) and not self.base:
            character = name_character(text[0])
            return RefusalError("missing-scheme.hidden", (0, 1), character=character)
        layout = self.layout(text)
        if layout.scheme is None:
            if self.base is None and not self.supplies_scheme(text):
                return _missing_scheme(text)
            if self.base and self.base.has_opaque_path:
                return RefusalError("invalid-url.opaque-base", whole)
        if layout.host is None:
            return RefusalError("invalid-url", whole)
        if bare := _BARE_IPV6.fullmatch(text, layout.host[0], layout.tail_start):
            return RefusalError("invalid-host.ipv6", bare.span())
        typed = cut(text, layout.host)
        port = _VALID_PORT.fullmatch(cut(text, layout.port))
        bad_port = port is None or int(port[1] or 0) > 65_535
        if bad_port and typed and not hosts.has_forbidden_character(typed):
            return RefusalError("invalid-port", layout.port)
        return hosts.why_invalid(typed, layout.host)


def _missing_scheme(text: str) -> RefusalError:
    if not text:
        return RefusalError("missing-scheme.empty", (0, 0))
    if QUOTED_URL.fullmatch(text):
        return RefusalError("missing-scheme.quoted", (0, len(text)))
    if typo := scheme_typo(text):
        return RefusalError("missing-scheme.colon", typo.span())
    key = "missing-scheme" if starts_at_host(text) else "missing-scheme.relative"
    return RefusalError(key, (0, len(text)))


def _parse_base(base: str) -> Url:
    try:
        return Parser().parse(base)
    except RefusalError as refusal:
        if refusal.cause.code == "missing-scheme":
            raise RefusalError("invalid-base.relative") from None
        raise RefusalError("invalid-base", why=refusal.cause) from None


ABSOLUTE = Parser()


def refuse_wide_expansion(base: str, references: Iterable[str]) -> None:
    """Refuse a batch in which short references would each spell out a long base."""
    parser = Parser(base)
    total = 0
    for reference in references:
        if len(reference) <= limits.URL_LENGTH and (url := parser.try_parse(reference)):
            total += min(len(base), len(url.href))
            if total > limits.EXPANDED_LENGTH:
                raise RefusalError("expands-too-far.base", limit=limits.EXPANDED_LENGTH)
