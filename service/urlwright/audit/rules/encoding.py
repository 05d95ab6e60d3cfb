"""Escapes that are missing, broken or doubled."""

import re
from collections.abc import Iterator

from urlwright.audit.rules.registry import Fault, rule
from urlwright.audit.subject import Subject
from urlwright.codec.decode import LEGACY_CHARACTER, read_percent_u
from urlwright.codec.percent import escape_component, unescape
from urlwright.syntax.escapes import DANGEROUS_CONTROL, HEX, STRAY_PERCENT, utf8_multibyte
from urlwright.syntax.layout import QUOTED_URL, SCHEME_NAME
from urlwright.syntax.spans import Span
from urlwright.syntax.whitespace import PASTED

_STRAY_PERCENTS = re.compile(f"(?=%)(?:({LEGACY_CHARACTER})|%+(?=%)|{STRAY_PERCENT.pattern})")
_HIGH_BYTE = re.compile("%[89A-Fa-f]")
_NOT_UTF8 = re.compile(f"(?:{utf8_multibyte()})+|((?:(?!{utf8_multibyte()})%[89A-Fa-f]{HEX})+)")

_EXTRA_LAYERS = "%(?:25)+"
_ENCODED_TWICE = re.compile(f"(?:{utf8_multibyte(_EXTRA_LAYERS)}|{_EXTRA_LAYERS}[0-7]{HEX})+")
_EXTRA_LAYER = re.compile(f"{_EXTRA_LAYERS}(?={HEX}{{2}})")
_PATH_SEGMENT = re.compile("([^/]+)")
_VALUE = re.compile("(?:[^&#=]*=)?([^&#]+)")
_SLASH = "(?:/|%2f)"
_DOUBLED_URL = re.compile(rf"(?:{SCHEME_NAME}%(?:25)+3a)?%((?:25)+)2f", re.IGNORECASE)
# A value that is a path, holds a URL, a query or an RFC 8187 file name, or has a percent sign
# of its own, which shows that it was encoded only once.
_NEEDS_ITS_ESCAPES = re.compile(
    rf"^(?:\.{{0,2}}{_SLASH}|mailto(?::|%3a))|(?::|%3a){_SLASH}|(?:\?|%3f)[\w.-]+(?:=|%3d)"
    rf"|(?:\*|%2a)(?:=|%3d)utf-8|%25(?!{HEX}{{2}})",
    re.IGNORECASE,
)

_UNESCAPED = re.compile('[ "<>]+')
_ENCODED_SLASH = re.compile("%2[Ff]")
_PLUS = re.compile(r"\++")
_MESSAGE_BODY = re.compile("^(?:mailto|sms):[^#]*?[?&]body=([^&#]*)", re.IGNORECASE)


def _outside_host(subject: Subject) -> list[Span]:
    layout = subject.meant
    tail = (layout.tail_start, len(subject.text))
    return [layout.userinfo, tail] if layout.userinfo else [tail]


@rule("invalid-escape", text=["%"])
def invalid_escape(subject: Subject) -> Iterator[Fault]:
    if not STRAY_PERCENT.search(subject.text):
        return
    for span in _outside_host(subject):
        for stray in _STRAY_PERCENTS.finditer(subject.text, *span):
            if stray[1]:
                yield Fault(stray.span(), escape_component(read_percent_u(stray[1])), "legacy")
            else:
                yield Fault(stray.span(), "%25" * len(stray[0]))


@rule("invalid-bytes", text=["%"])
def invalid_bytes(subject: Subject) -> Iterator[Fault]:
    if not _HIGH_BYTE.search(subject.text):
        return
    for span in _outside_host(subject):
        for run in _NOT_UTF8.finditer(subject.text, *span):
            if run[1]:
                yield Fault(run.span(), params={"charset": "utf-8"})


@rule("double-encoding", text=["%25"])
def double_encoding(subject: Subject) -> Iterator[Fault]:
    text, layout = subject.text, subject.meant
    regions = (layout.userinfo, layout.path, layout.query, layout.fragment)
    for region, unit in zip(regions, (_PATH_SEGMENT, _PATH_SEGMENT, _VALUE, _VALUE), strict=True):
        if not region or text.find("%25", *region) < 0:
            continue
        for piece in unit.finditer(text, *region):
            if not _EXTRA_LAYER.search(piece[0]):
                continue
            start, end = piece.span(1)
            # A hash route starts with a slash, but is no value that was encoded on its way in.
            is_route = region is layout.fragment and start == piece.start() and text[start] == "/"
            if start > piece.start():
                yield from _doubled_escapes(text, piece.start(), start)
            if doubled_url := _DOUBLED_URL.match(piece[1]):
                # Only the layers that hide the URL come off; its own escapes keep theirs.
                layers = f"%(?:25){{1,{len(doubled_url[1]) // 2}}}(?={HEX}{{2}})"
                yield Fault((start, end), re.sub(layers, "%", piece[1]))
            elif is_route or not _NEEDS_ITS_ESCAPES.search(piece[1]):
                yield from _doubled_escapes(text, start, end)


def _doubled_escapes(text: str, start: int, end: int) -> Iterator[Fault]:
    for run in _ENCODED_TWICE.finditer(text, start, end):
        yield Fault(run.span(), _EXTRA_LAYER.sub("%", run[0]))


@rule("unescaped-character", "irregular")
def unescaped_character(subject: Subject) -> Iterator[Fault]:
    if subject.failure and QUOTED_URL.fullmatch(subject.text):
        return
    for run in _UNESCAPED.finditer(subject.text, subject.meant.tail_start):
        yield Fault(run.span(), escape_component(run[0]))


@rule("control-character", "irregular", text=["%0"], reads_source=True)
def control_character(subject: Subject) -> Iterator[Fault]:
    source = subject.source
    if "%0" not in source and source.isprintable():
        return
    # Line breaks around a URL are `stray-whitespace`, and in a message's body they are text.
    body = _MESSAGE_BODY.match(source)
    body_start, body_end = body.span(1) if body else (0, 0)
    start = len(source) - len(source.lstrip(PASTED))
    for run in DANGEROUS_CONTROL.finditer(source, start, len(source.rstrip(PASTED))):
        if not body_start <= run.start() < body_end or unescape(run[0]).strip("\r\n"):
            yield Fault(run.span())


def _in_path(subject: Subject, pattern: re.Pattern[str]) -> Iterator[Fault]:
    # The "path" of `mailto:ann+news@example.com` or `tel:+886…` is no place for advice on paths.
    path, url = subject.meant.path, subject.url
    if path and pattern.search(subject.path) and not (url and url.has_opaque_path):
        for match in pattern.finditer(subject.text, *path):
            yield Fault(match.span())


@rule("encoded-slash", text=["%2f"])
def encoded_slash(subject: Subject) -> Iterator[Fault]:
    return _in_path(subject, _ENCODED_SLASH)


@rule("plus-in-path", text=["+"])
def plus_in_path(subject: Subject) -> Iterator[Fault]:
    return _in_path(subject, _PLUS)
