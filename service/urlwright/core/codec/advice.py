"""Findings about a text that was encoded or decoded: signs that another mode was meant."""

import re
from collections.abc import Iterator

from urlwright.core.codec.decode import Decoded, Decoder
from urlwright.core.codec.encode import Encoder, host_span, url_layout
from urlwright.core.syntax import hosts, limits, passwords
from urlwright.core.syntax.escapes import CONTROL_CHARACTERS, ESCAPE, HEX, utf8_multibyte
from urlwright.core.syntax.findings import Finding, capped, finding, name_character
from urlwright.core.syntax.layout import SCHEME_NAME, split_from_host
from urlwright.core.syntax.spans import Span, cut
from urlwright.core.syntax.whitespace import PASTED

# A lone lower-case high byte is more often prose, as in "100%effective".
_CONVINCING_ESCAPES = re.compile(f"(?:%[0-7]{HEX}|{utf8_multibyte()}|%[89A-F][0-9A-F])+")
_ABSOLUTE_URL = re.compile(rf"\s*({SCHEME_NAME}://)")
_URL_LIKE = re.compile(rf"\s*(?:{SCHEME_NAME}:\S|\.{{0,2}}/|\?|[^\s&#/?.]*[/?.][^\s&#]*[&#])")
_WHOLE_QUERY = re.compile(r"[^\s&#=]+=[^&#]*(?:&[^\s&#=]+=[^&#]*)+")
_LIVE_DELIMITER = re.compile("[&#]")
# Beside deeper layers, one that is encoded only once belongs to a nested URL, which needs them.
_ESCAPED_DELIMITER = re.compile("%(?:2[36Ff]|3[DdFf])")
_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")


def about_encoding(text: str, encoder: Encoder) -> list[Finding]:
    findings: list[Finding] = []
    if "%" in text and not encoder.keep_escapes and ESCAPE.search(text):
        findings += _already_encoded(text, encoder)
    if encoder.mode == "url":
        findings += _about_whole_url(text)
    elif "://" in text and encoder.mode == "component" and (url := _ABSOLUTE_URL.match(text)):
        findings.append(finding("url-in-component-mode", (url.start(1), len(text.rstrip()))))
    return capped(findings) if len(findings) > 1 else findings


def _already_encoded(text: str, encoder: Encoder) -> Iterator[Finding]:
    # Escapes in a host are left as typed, so they are not encoded twice.
    start, end = (host_span(text) if encoder.mode == "url" else None) or (0, 0)
    escapes = _CONVINCING_ESCAPES.search(text, 0, start) or _CONVINCING_ESCAPES.search(text, end)
    if escapes:
        layers, charset = limits.DECODE_LAYERS, encoder.charset.name
        decoder = Decoder(encoder.mode, charset, layers, "keep")
        raw = decoder.decode(text).text
        is_certain = not _CONVINCING_ESCAPES.search(raw)
        yield finding("already-encoded", escapes.span(), raw if is_certain else None)


def _about_whole_url(text: str) -> Iterator[Finding]:
    lead, layout = url_layout(text)
    trimmed = text.strip(PASTED)
    if layout.host:
        if trimmed != text:
            span = (0, lead) if lead else (len(trimmed), len(text))
            yield finding("stray-whitespace.encoded", span, trimmed)
        if at := passwords.userinfo_end(trimmed, layout):
            yield finding("unescaped-password", (lead + trimmed.index("//") + 2, lead + at))
    elif not text.isascii() and (name := _leading_international_host(trimmed)):
        span = (lead, lead + name[1])
        yield finding("missing-scheme.encode", span, f"https://{trimmed}", "warning")
    elif (delimiter := _LIVE_DELIMITER.search(text)) and not (
        _URL_LIKE.match(text) or _WHOLE_QUERY.fullmatch(text)
    ):
        yield finding("delimiter-in-url-mode", delimiter.span(), delimiter=delimiter[0])


def _leading_international_host(text: str) -> Span | None:
    layout = split_from_host(text)
    name = cut(text, layout.host)
    if layout.host is None or layout.host[0] > 0 or name.isascii():
        return None
    if hosts.has_known_suffix(hosts.with_ascii_dots(name)) and hosts.to_ascii(name):
        return layout.host
    return None


def about_decoding(source: str, decoded: Decoded, decoder: Decoder) -> list[Finding]:
    text, layers, findings = decoded.text, decoded.layers, [*decoded.faults]
    if decoded.another_layer:
        findings.append(finding("still-encoded", _escaped_escape(source)))
    if len(layers) > 1:
        is_nested = not decoder.whole_url and _ESCAPED_DELIMITER.search(source)
        once = None if is_nested else _encoded_once(layers[-2], decoder)
        span = _escaped_escape(source)
        findings.append(finding("double-encoding.layers", span, once, count=len(layers)))
    if "+" in source and not decoder.plus_as_space:
        start, end = decoder.plus_span(source)
        if (plus := source.find("+", start, end)) >= 0:
            findings.append(finding("ambiguous-plus", (plus, plus + 1)))
    if not text.isprintable() and (control := _CONTROL.search(text)):
        span = _spelling_of(control[0], source)
        character = name_character(control[0])
        findings.append(finding("control-character.decoded", span, character=character))
    return capped(findings) if len(findings) > 1 else findings


def _encoded_once(layer: str, decoder: Decoder) -> str:
    """Spell the last layer but one so that the same options decode it to the same text."""
    if not decoder.plus_as_space:
        return layer
    start, end = decoder.plus_span(layer)
    return layer[:start] + layer[start:end].replace("+", "%2B").replace(" ", "+") + layer[end:]


def _escaped_escape(source: str) -> Span:
    match = re.search(f"%(?:25)+(?:{HEX}{{2}}|[uU]{HEX}{{4}})", source)
    return match.span() if match else (0, len(source))


def _spelling_of(control: str, source: str) -> Span:
    """Find a decoded control character in the source, under however many layers."""
    percent = "%(?:25)*"
    escapes = "".join(f"{percent}{byte:02x}" for byte in control.encode())
    match = re.search(f"(?i){re.escape(control)}|{escapes}|{percent}u{ord(control):04x}", source)
    return match.span() if match else (0, len(source))
