"""A caller's text, made fit for a log line."""

import re

from urlwright.core.codec.percent import escape_component
from urlwright.core.secrets.finding import Secret, find_secrets
from urlwright.core.syntax.escapes import CONTROL_CHARACTERS
from urlwright.core.syntax.findings import quotable
from urlwright.core.syntax.spans import Span, apply_edits
from urlwright.core.syntax.whitespace import Cleaned, clean

REDACTED = "REDACTED"

_NOT_IN_A_NAME = re.compile(r"[^\w.\[\] $-]")
# Besides controls: the line separators and the marks that reorder what a terminal shows.
_UNSAFE_IN_A_LOG = re.compile(f"[{CONTROL_CHARACTERS}\u2028-\u202e\u2066-\u2069]+")


def redact(source: str) -> str:
    cleaned = clean(source)
    return redact_found(source, cleaned, find_secrets(cleaned.text))


def quotable_name(name: str) -> str:
    """Quote a parameter's name only up to where it stops looking like one."""
    odd = _NOT_IN_A_NAME.search(name)
    return quotable(f"{name[: odd.start()]}…" if odd else name)


def secret_spans(source: str) -> list[Span]:
    """Return what `redact` would hide, in order and without overlaps."""
    cleaned = clean(source)
    return _located(cleaned, find_secrets(cleaned.text))


def _located(cleaned: Cleaned, secrets: list[Secret]) -> list[Span]:
    spans: list[Span] = []
    for start, end, _ in secrets:
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return [cleaned.locate(*span) for span in spans]


def redact_found(source: str, cleaned: Cleaned, secrets: list[Secret]) -> str:
    """Redact with the secrets already found in the cleaned text."""
    if secrets:
        source = apply_edits(source, ((*span, REDACTED) for span in _located(cleaned, secrets)))
    if source.isprintable():
        return source
    return _UNSAFE_IN_A_LOG.sub(lambda match: escape_component(match[0]), source)
