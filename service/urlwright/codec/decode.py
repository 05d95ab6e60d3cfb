"""Percent-decoding, one layer at a time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from urlwright.codec.charsets import CHARSETS, UTF_8, Charset
from urlwright.codec.encode import host_span
from urlwright.codec.percent import RESERVED, unescape_bytes
from urlwright.syntax import limits
from urlwright.syntax.escapes import HEX, STRAY_PERCENT
from urlwright.syntax.findings import Finding, RefusalError, finding
from urlwright.syntax.spans import Span

ON_INVALID = ("fail", "keep", "replace")

_RESERVED_ESCAPE = re.compile(f"%(?=(?i:{'|'.join(f'{ord(mark):x}' for mark in RESERVED)}))")
# One character as JavaScript's old `escape` wrote it, and half of one.
LEGACY_CHARACTER = f"(?i:%ud[89ab]{HEX}{{2}}%ud[c-f]{HEX}{{2}}|%u(?!d[89a-f]){HEX}{{4}})"
_LONE_SURROGATE = f"(?i:%ud[89a-f]{HEX}{{2}})"
_LOOKS_LEGACY = re.compile(f"%[uU]{HEX}{{4}}")
_QUERY = re.compile(r"[^?#]*\?([^#]*)")


@dataclass(slots=True)
class Decoded:
    text: str
    layers: list[str]
    # What `keep` or `replace` let through in the first layer.
    faults: list[Finding]
    another_layer: bool


class _Token(NamedTuple):
    start: int
    end: int
    text: str
    # The key of the message, when `text` is only what a browser would show instead.
    fault: str | None = None


@cache
def _tokenizer(charset: Charset, percent_u: bool) -> re.Pattern[str]:
    character, high = charset.character, f"%[89A-Fa-f]{HEX}"
    wide, half = (LEGACY_CHARACTER, _LONE_SURROGATE) if percent_u else ("(?!)", "(?!)")
    # UTF-8's pattern is exact, so whole runs of good or bad bytes can be taken at once.
    good, bad = character, high
    if charset is UTF_8:
        good, bad = f"(?:{character})+", f"(?:(?!{character}){high})+"
    return re.compile(
        f"(?=%)(?:(?P<ascii>(?:%[0-7]{HEX})+)|(?P<good>{good})|(?P<bad>{bad})"
        f"|(?P<wide>{wide})|(?P<half>{half})|(?P<stray>%+(?=%)|%))"
    )


def read_percent_u(escapes: str) -> str:
    """Read `%u53F0`, or a surrogate pair of such escapes."""
    return bytes.fromhex(escapes.lower().replace("%u", "")).decode("utf-16-be")


class Decoder:
    """One choice of options, ready for many texts."""

    def __init__(
        self,
        mode: str = "component",
        plus_as_space: bool = False,
        max_layers: int = 1,
        on_invalid: str = "fail",
        percent_u: bool = False,
        charset: str = "utf-8",
    ) -> None:
        self.whole_url = mode == "url"
        self.plus_as_space = plus_as_space or mode == "form"
        self.max_layers = max_layers
        self.on_invalid = on_invalid
        self.percent_u = percent_u
        self.charset = CHARSETS[charset]
        self._is_simple = self.charset is UTF_8 and not (self.whole_url or percent_u)
        self._tokenizer = _tokenizer(self.charset, percent_u)

    def decode(self, source: str) -> Decoded:
        text = self._plus_to_space(source) if self.plus_as_space else source
        faults: list[Finding] = []
        peeled = self._peel(text)
        if peeled is None:
            peeled = self._salvage(text, source, faults)
        layers: list[str] = []
        while peeled is not None and peeled != text:
            if len(layers) == self.max_layers:
                return Decoded(text, layers, faults, True)
            text = peeled
            layers.append(text)
            peeled = self._peel(text, later=True)
        return Decoded(text, layers, faults, False)

    def plus_span(self, text: str) -> Span:
        """Return where a `+` may stand for a space: in a whole URL, only in its query."""
        if not self.whole_url:
            return 0, len(text)
        query = _QUERY.match(text)
        return query.span(1) if query else (0, 0)

    def _plus_to_space(self, text: str) -> str:
        start, end = self.plus_span(text)
        return text[:start] + text[start:end].replace("+", " ") + text[end:]

    def _peel(self, text: str, later: bool = False) -> str | None:
        """Remove one layer, or return None when `text` is not validly encoded."""
        if "%" not in text:
            return text
        # The second pass over "50% off" ends here, without the cost of an exception.
        if later and not self.percent_u and STRAY_PERCENT.search(text):
            return None
        if self._is_simple or self._decodes_at_once(text):
            protected = _RESERVED_ESCAPE.sub("%25", text) if self.whole_url else text
            try:
                return unescape_bytes(protected).decode(self.charset.codec)
            except UnicodeError:
                return None
        pieces: list[str] = []
        done = 0
        for token in self._tokens(text):
            if token.fault:
                return None
            pieces += (text[done : token.start], token.text)
            done = token.end
        return "".join(pieces) + text[done:]

    def _decodes_at_once(self, text: str) -> bool:
        if self.percent_u and ("%u" in text or "%U" in text):
            return False
        if not self.whole_url:
            return self.charset is UTF_8 or text.isascii()
        host_start, host_end = host_span(text) or (0, 0)
        return self.charset is UTF_8 and "%" not in text[host_start:host_end]

    def _salvage(self, text: str, source: str, faults: list[Finding]) -> str:
        """Remove one layer from text that has faults, as `on_invalid` says."""
        pieces: list[str] = []
        done = 0
        counts = {"invalid-escape": 0, "invalid-bytes": 0}
        for start, end, reading, fault in self._tokens(text):
            if fault:
                if self.on_invalid == "fail":
                    raise RefusalError(f"{fault}.refused", (start, end), charset=self.charset.name)
                code = fault.partition(".")[0]
                counts[code] += 1
                if counts[code] <= limits.FINDINGS:
                    first_stray = counts[code] == 1 and fault == "invalid-escape"
                    fix = self._escape_strays(source) if first_stray else None
                    faults.append(finding(fault, (start, end), fix, charset=self.charset.name))
                if self.on_invalid == "keep":
                    continue
            pieces += (text[done:start], reading)
            done = end
        return "".join(pieces) + text[done:]

    def _escape_strays(self, source: str) -> str:
        legacy = f"(?![uU]{HEX}{{4}})" if self.percent_u else ""
        return re.sub(STRAY_PERCENT.pattern + legacy, "%25", source)

    def _tokens(self, text: str) -> Iterator[_Token]:
        host_start, host_end = (host_span(text) if self.whole_url else None) or (0, 0)
        for position, limit in ((0, host_start), (host_end, len(text))):
            while match := self._tokenizer.search(text, position, limit):
                token = self._read(match)
                yield token
                position = token.end

    def _read(self, match: re.Match[str]) -> _Token:
        start, end = match.span()
        escapes = match[0]
        kind = match.lastgroup
        if kind == "stray":
            legacy = _LOOKS_LEGACY.match(match.string, start)
            return _Token(start, end, escapes, "invalid-escape" + (".legacy" if legacy else ""))
        if kind == "ascii":
            protected = _RESERVED_ESCAPE.sub("%25", escapes) if self.whole_url else escapes
            return _Token(start, end, unescape_bytes(protected).decode())
        if kind == "wide":
            character = read_percent_u(escapes)
            kept = self.whole_url and character in RESERVED
            return _Token(start, end, escapes if kept else character)
        if kind == "half":
            return _Token(start, end, "\ufffd", "invalid-bytes.surrogate")
        data = unescape_bytes(escapes)
        with suppress(UnicodeDecodeError):
            return _Token(start, end, data.decode(self.charset.codec))
        if self.charset is UTF_8:
            return _Token(start, end, data.decode(errors="replace"), "invalid-bytes")
        # As in browsers, an ASCII byte after a bad lead byte is read again on its own.
        return _Token(start, start + 3 if data[-1] < 0x80 else end, "\ufffd", "invalid-bytes")
