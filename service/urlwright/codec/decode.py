"""Percent-decoding, one layer at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from operator import itemgetter

from urlwright.codec.charsets import CHARSETS, UTF_8, Charset
from urlwright.codec.encode import host_span
from urlwright.codec.percent import RESERVED, unescape_bytes
from urlwright.syntax import limits
from urlwright.syntax.escapes import HEX, STRAY_PERCENT
from urlwright.syntax.findings import Finding, RefusalError, finding
from urlwright.syntax.spans import Span, apply_edits, cut

ON_INVALID = ("fail", "keep", "replace")

_RESERVED_ESCAPE = re.compile(f"%(?=(?i:{'|'.join(f'{ord(mark):x}' for mark in RESERVED)}))")
# One character as JavaScript's old `escape` wrote it, and half of one.
LEGACY_CHARACTER = f"(?i:%ud[89ab]{HEX}{{2}}%ud[c-f]{HEX}{{2}}|%u(?!d[89a-f]){HEX}{{4}})"
_LONE_SURROGATE = f"(?i:%ud[89a-f]{HEX}{{2}})"
_LOOKS_LEGACY = re.compile(f"%[uU]{HEX}{{4}}")
_STRAY_BESIDE_LEGACY = re.compile(f"{STRAY_PERCENT.pattern}(?![uU]{HEX}{{4}})")
_QUERY = re.compile(r"[^?#]*\?([^#]*)")


@dataclass(slots=True)
class Decoded:
    text: str
    layers: list[str]
    # What `keep` or `replace` let through in the first layer.
    faults: list[Finding]
    another_layer: bool


# Start, end, the text that the escapes stand for, and the key of the message if they are bad.
_Token = tuple[int, int, str, str | None]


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
        f"|(?P<wide>{wide})|(?P<half>{half}))"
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
        self._stray_percent = _STRAY_BESIDE_LEGACY if percent_u else STRAY_PERCENT
        self._tokenizer = _tokenizer(self.charset, percent_u)

    def decode(self, source: str) -> Decoded:
        text = self._plus_to_space(source) if self.plus_as_space else source
        faults: list[Finding] = []
        peeled = self._peel(text)
        if peeled is None:
            if self.on_invalid == "fail":
                raise self._first_fault(text)
            peeled, faults = self._salvage(text, source)
        layers: list[str] = []
        while peeled is not None and peeled != text:
            if len(layers) == self.max_layers:
                return Decoded(text, layers, faults, True)
            text = peeled
            layers.append(text)
            peeled = self._peel(text)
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

    def _peel(self, text: str) -> str | None:
        """Remove one layer, or return None when `text` is not validly encoded."""
        if "%" not in text:
            return text
        if self._is_simple or self._decodes_at_once(text):
            protected = _RESERVED_ESCAPE.sub("%25", text) if self.whole_url else text
            try:
                return unescape_bytes(protected).decode(self.charset.codec)
            except UnicodeError:
                return None
        if next(self._strays(text), None):
            return None
        edits = []
        for start, end, reading, fault in self._tokens(text):
            if fault:
                return None
            edits.append((start, end, reading))
        return apply_edits(text, edits)

    def _decodes_at_once(self, text: str) -> bool:
        if self.percent_u and ("%u" in text or "%U" in text):
            return False
        if not self.whole_url:
            return self.charset is UTF_8 or text.isascii()
        return self.charset is UTF_8 and "%" not in cut(text, host_span(text))

    def _first_fault(self, text: str) -> RefusalError:
        bad_bytes = ((fault, (start, end)) for start, end, _, fault in self._tokens(text) if fault)
        firsts = [*islice(self._strays(text), 1), *islice(bad_bytes, 1)]
        key, span = min(firsts, key=itemgetter(1))
        return RefusalError(f"{key}.refused", span, charset=self.charset.name)

    def _salvage(self, text: str, source: str) -> tuple[str, list[Finding]]:
        """Remove one layer from text that has faults, keeping or replacing the bad bytes."""
        faults = [finding(key, span) for key, span in islice(self._strays(text), limits.FINDINGS)]
        if faults and faults[0].cause.key == "invalid-escape":
            faults[0].fix = self._stray_percent.sub("%25", source)
        edits = []
        room = len(faults) + limits.FINDINGS
        for start, end, reading, fault in self._tokens(text):
            if fault and len(faults) < room:
                faults.append(finding(fault, (start, end), charset=self.charset.name))
            if not fault or self.on_invalid == "replace":
                edits.append((start, end, reading))
        return apply_edits(text, edits), faults

    def _outside_host(self, text: str) -> tuple[Span, Span]:
        start, end = (host_span(text) if self.whole_url else None) or (0, 0)
        return (0, start), (end, len(text))

    def _strays(self, text: str) -> Iterator[tuple[str, Span]]:
        for region in self._outside_host(text):
            for stray in self._stray_percent.finditer(text, *region):
                is_legacy = _LOOKS_LEGACY.match(text, stray.start())
                yield "invalid-escape.legacy" if is_legacy else "invalid-escape", stray.span()

    def _tokens(self, text: str) -> Iterator[_Token]:
        for position, limit in self._outside_host(text):
            while match := self._tokenizer.search(text, position, limit):
                token = self._read(match)
                yield token
                position = token[1]

    def _read(self, match: re.Match[str]) -> _Token:
        start, end = match.span()
        escapes, kind = match[0], match.lastgroup
        if kind == "ascii":
            protected = _RESERVED_ESCAPE.sub("%25", escapes) if self.whole_url else escapes
            return start, end, unescape_bytes(protected).decode(), None
        if kind == "wide":
            character = read_percent_u(escapes)
            return (
                start,
                end,
                escapes if self.whole_url and character in RESERVED else character,
                None,
            )
        if kind == "half":
            return start, end, "\ufffd", "invalid-bytes.surrogate"
        data = unescape_bytes(escapes)
        if self.charset is UTF_8:
            return (
                start,
                end,
                data.decode(errors="replace"),
                "invalid-bytes" if kind == "bad" else None,
            )
        try:
            return start, end, data.decode(self.charset.codec), None
        except UnicodeDecodeError:
            # As in browsers, an ASCII byte after a bad lead byte is read again on its own.
            return start, start + 3 if data[-1] < 0x80 else end, "\ufffd", "invalid-bytes"
