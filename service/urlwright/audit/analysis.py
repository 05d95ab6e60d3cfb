"""Everything /analyze says about one URL."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from urlwright.audit.lookalikes import NOTHING_PROTECTED, ProtectedDomains
from urlwright.audit.nested import Nested, nested_urls
from urlwright.audit.redaction import REDACTED, redact_found
from urlwright.audit.report import codes_except, run_rules
from urlwright.audit.rules.hosts import display_host
from urlwright.audit.secrets import Secret, find_secrets
from urlwright.audit.subject import Subject
from urlwright.parse.parser import ABSOLUTE, Parser
from urlwright.parse.parts import Parts, parts_of
from urlwright.rewrite.canonical import canonicalize
from urlwright.syntax.findings import RULES, Cause, Finding, capped
from urlwright.syntax.layout import Layout
from urlwright.syntax.spans import cut

_ALL_CODES = frozenset(RULES)
_SECURITY_CODES = frozenset(code for code, rule in RULES.items() if rule.family == "security")


@dataclass(slots=True)
class Analysis:
    parts: Parts | None
    spans: Layout
    canonical: str | None
    redacted: str
    display_host: str | None
    nested: list[Nested]
    destination: str | None
    findings: list[Finding]


def _canonical(subject: Subject) -> str | None:
    url, text = subject.url, subject.text
    if url is None:
        return None
    if subject.is_plain and url.query is None and "%" not in text:
        return text
    is_as_typed = subject.is_plain or url.query == cut(text, subject.meant.query)
    split = (subject.pieces, subject.names) if is_as_typed else None
    return canonicalize(url, split=split).url.href


def _redact_past_host(subject: Subject) -> str:
    tail = Secret(subject.layout.tail_start + 1, len(subject.text))
    secrets = sorted([*subject.secrets, tail], key=itemgetter(0))
    return redact_found(subject.source, subject.cleaned, secrets)


class Analyzer:
    """One choice of options, ready for many URLs."""

    def __init__(self, parser: Parser, protected: Sequence[str], ignore: Sequence[str]) -> None:
        self._parser = parser
        self._protected = ProtectedDomains(protected) if protected else NOTHING_PROTECTED
        self._codes = codes_except(ignore) if ignore else _ALL_CODES

    def analyze(self, source: str) -> Analysis:
        subject = Subject(source, self._parser, self._protected)
        url, cleaned, chain = subject.url, subject.cleaned, subject.chain
        findings = run_rules(subject, self._codes)
        redacted = redact_found(source, cleaned, subject.secrets)
        if chain and chain.target:
            findings += self._about_target(chain.target.text)
            if find_secrets(chain.target.text) and self._still_carries_secret(redacted):
                redacted = _redact_past_host(subject)
        spans = subject.layout
        if cleaned.lead or cleaned.gaps:
            spans = Layout(*(span and cleaned.locate(*span) for span in spans))
        query = url.query if url else cut(subject.text, subject.meant.query)
        return Analysis(
            parts_of(url) if url else None,
            spans,
            _canonical(subject),
            redacted,
            display_host(subject),
            nested_urls(query) if query else [],
            chain.destination.href if chain and chain.destination else None,
            capped(findings) if len(findings) > 1 else findings,
        )

    def _still_carries_secret(self, redacted: str) -> bool:
        """Tell whether a wrapper's own spelling of its target hid a secret from redaction."""
        chain = Subject(redacted, self._parser, NOTHING_PROTECTED).chain
        text = chain.target.text if chain and chain.target else ""
        return any(text[start:end] != REDACTED for start, end, _ in find_secrets(text))

    def _about_target(self, text: str) -> list[Finding]:
        target = Subject(text, ABSOLUTE, self._protected)
        return [
            Finding(found.code, found.severity, Cause("behind-wrapper", {"message": found.cause}))
            for found in run_rules(target, self._codes & _SECURITY_CODES)
        ]


def query_findings(query: str) -> list[Finding]:
    """Audit a query that stands alone."""
    subject = Subject(query, ABSOLUTE, NOTHING_PROTECTED, is_query=True)
    return capped(run_rules(subject, _ALL_CODES))
