"""Everything /analyze says about one URL."""

from collections.abc import Sequence
from dataclasses import dataclass

from urlwright.audit.lookalikes import NOTHING_PROTECTED, ProtectedDomains
from urlwright.audit.nested import Nested, nested_urls
from urlwright.audit.redaction import redact_found
from urlwright.audit.report import codes_except, run_rules
from urlwright.audit.rules.hosts import display_host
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
        if chain and chain.target:
            findings += self._about_target(chain.target.text)
        spans = subject.layout
        if cleaned.lead or cleaned.gaps:
            spans = Layout(*(span and cleaned.locate(*span) for span in spans))
        query = url.query if url else cut(subject.text, subject.meant.query)
        return Analysis(
            parts_of(url) if url else None,
            spans,
            canonicalize(url).url.href if url else None,
            redact_found(source, cleaned, subject.secrets),
            display_host(subject),
            nested_urls(query) if query else [],
            chain.destination.href if chain and chain.destination else None,
            capped(findings) if len(findings) > 1 else findings,
        )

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
