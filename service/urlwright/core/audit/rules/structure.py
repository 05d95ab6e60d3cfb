"""Why a URL does not parse, or parses as something its writer did not mean."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from urlwright.core.audit.rules.registry import Fault, rule
from urlwright.core.audit.subject import Subject
from urlwright.core.codec.percent import escape_component
from urlwright.core.parse.parser import ABSOLUTE
from urlwright.core.rewrite import paths
from urlwright.core.syntax import passwords
from urlwright.core.syntax.layout import QUOTED_URL, SCHEME, is_host_and_port, scheme_typo
from urlwright.core.syntax.spans import Edit, cut
from urlwright.core.syntax.whitespace import PASTED

_LINE_BREAKS = re.compile(r"[\t\n\r]+")
_PASSWORD_BREAKERS = re.compile(r"[#/?@]")
_UNSAFE_IN_PASSWORD = re.compile(r"[#/?@\\]+")
_WHOLE_URL = re.compile(r"(?:https?://|/)[^?=&]*\?", re.IGNORECASE)


def _parse_failure(subject: Subject, code: str) -> Iterator[Fault]:
    failure = subject.failure
    if failure and failure.cause.code == code:
        variant = failure.cause.key.partition(".")[2] or None
        yield Fault(failure.span, None, variant, failure.cause.params)


for _code in ("invalid-host", "invalid-port", "invalid-url"):
    rule(_code, "unparsed")(partial(_parse_failure, code=_code))


@rule("missing-scheme", "irregular")
def missing_scheme(subject: Subject) -> Iterator[Fault]:
    text, parser = subject.text, subject.parser
    if subject.is_query or (subject.layout.scheme and subject.layout.host):
        return
    if parser.default_scheme and parser.supplies_scheme(text):
        params = {"scheme": parser.default_scheme}
        mend = _with_scheme(text, parser.default_scheme)
        yield Fault((0, len(text)), mend, "supplied", params, "info")
    elif subject.url and is_host_and_port(text):
        yield Fault((0, len(text)), _with_scheme(text, "https"), "port")
    else:
        for fault in _parse_failure(subject, "missing-scheme"):
            yield replace(fault, mend=_restored_scheme(subject))


def _with_scheme(text: str, scheme: str) -> Edit:
    return Edit(0, 0, f"{scheme}:" if text.startswith("//") else f"{scheme}://")


def _restored_scheme(subject: Subject) -> Edit | None:
    text = subject.text
    if typo := scheme_typo(text):
        return Edit(0, typo.end(), typo[0].rstrip(";.") + ":")
    if quoted := QUOTED_URL.fullmatch(text):
        return Edit(0, len(text), quoted[1])
    if SCHEME.match(visible := text.lstrip(PASTED)) and ABSOLUTE.try_parse(visible):
        return Edit(0, len(text) - len(visible), "")
    edit = _with_scheme(text, "https")
    return edit if subject.layout.host and ABSOLUTE.try_parse(edit.replacement + text) else None


@rule("stray-whitespace", "irregular", reads_source=True)
def stray_whitespace(subject: Subject) -> Iterator[Fault]:
    source = subject.source
    start = len(source) - len(source.lstrip(PASTED))
    end = max(start, len(source.rstrip(PASTED)))
    if start:
        yield Fault((0, start), "")
    for run in _LINE_BREAKS.finditer(source, start, end):
        yield Fault(run.span(), "", "inside")
    if end < len(source):
        yield Fault((end, len(source)), "")


@rule("percent-encoded-host", "irregular")
def percent_encoded_host(subject: Subject) -> Iterator[Fault]:
    # An application's own scheme may need escapes there, as in `postgres://%2Frun%2Fdb/main`.
    url = subject.url
    if url and url.host_type != "opaque" and "%" in subject.typed_host:
        yield Fault(subject.layout.host, url.host)


@rule("unescaped-password", text=["@"])
def unescaped_password(subject: Subject) -> Iterator[Fault]:
    password = cut(subject.text, subject.password_span)
    if _PASSWORD_BREAKERS.search(password):
        escaped = _UNSAFE_IN_PASSWORD.sub(lambda match: escape_component(match[0]), password)
        # If the host that follows is broken too, where the password ends is only a guess.
        is_clear = passwords.userinfo_end(subject.text, subject.meant) is None
        yield Fault(subject.password_span, escaped if is_clear else None)


@rule("base-segment-dropped", "has base")
def base_segment_dropped(subject: Subject) -> Iterator[Fault]:
    base, path = subject.parser.base, subject.path
    if not (base and subject.url and path) or subject.layout.scheme or subject.layout.host:
        return
    # Replacing `page.html` is what a relative link is for.
    folder_like = base.path and not base.path.endswith("/") and not paths.names_a_file(base.path)
    if folder_like and not path.startswith(("/", "\\")):
        yield Fault(subject.layout.path)


@rule("url-as-query", "irregular")
def url_as_query(subject: Subject) -> Iterator[Fault]:
    if subject.is_query and (url := _WHOLE_URL.match(subject.text)):
        yield Fault(url.span(), None if _WHOLE_URL.match(subject.text, url.end()) else "")
