"""How the core reports: keys and parameters, which `api` words in the caller's language."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from urlwright.syntax import data, limits
from urlwright.syntax.spans import Span

Severity = Literal["error", "warning", "info"]

RANKS = {"error": 0, "warning": 1, "info": 2}
_PAST_ANY_TEXT = limits.BODY_BYTES
_QUOTE_LENGTH = 80


class Rule(NamedTuple):
    family: str
    severity: Severity
    # A `route`, a request that `draws` the finding there, and the `mended` one.
    example: Mapping[str, Any]


def _rule(family: str, severity: Severity, route: str = "/analyze", **requests: object) -> Rule:
    return Rule(family, severity, {"route": route, **requests})


RULES = {code: _rule(**entry) for code, entry in data.load("rules").items()}
FAMILIES = tuple(dict.fromkeys(rule.family for rule in RULES.values()))


@dataclass(slots=True)
class Cause:
    """A message to be worded. Its key is a code, or `code.variant`."""

    key: str
    params: Mapping[str, object] | None = None

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]


@dataclass(slots=True)
class Finding:
    code: str
    severity: Severity
    cause: Cause
    span: Span | None = None
    fix: str | None = None


class RefusalError(Exception):
    """Input that fits the schema but cannot be processed."""

    def __init__(self, key: str, span: Span | None = None, **params: object) -> None:
        super().__init__(key)
        self.cause = Cause(key, params)
        self.span = span


def finding(
    key: str,
    span: Span | None = None,
    fix: str | None = None,
    severity: Severity | None = None,
    **params: object,
) -> Finding:
    """Make a finding, with its rule's usual severity unless another is given."""
    cause = Cause(key, params)
    code = cause.code
    return Finding(code, severity or RULES[code].severity, cause, span, fix)


def _report_order(found: Finding) -> int:
    """Sort key: worst first, then in the order of the text, then those with no place in it."""
    span = found.span
    return RANKS[found.severity] * 2 * _PAST_ANY_TEXT + (span[0] if span else _PAST_ANY_TEXT)


def capped(findings: list[Finding]) -> list[Finding]:
    """Put findings in report order. Each code appears, and repeats while there is room."""
    ordered = sorted(findings, key=_report_order)
    if len(ordered) <= limits.FINDINGS:
        return ordered
    unseen = {found.code for found in ordered}
    room = limits.FINDINGS - len(unseen)
    kept = []
    for found in ordered:
        if found.code in unseen:
            unseen.remove(found.code)
            kept.append(found)
        elif room > 0:
            room -= 1
            kept.append(found)
    return kept


def quotable(text: str) -> str:
    """Make a caller's text short and printable enough to stand in a message."""
    clipped = text if len(text) <= _QUOTE_LENGTH else text[:_QUOTE_LENGTH] + "…"
    return clipped if clipped.isprintable() else repr(clipped)[1:-1]


def name_character(character: str) -> str:
    """Name a character so that even an invisible one can be found."""
    code_point = f"U+{ord(character):04X}"
    visible = character.isprintable() and not character.isspace()
    return f"{code_point} ({character})" if visible else code_point
