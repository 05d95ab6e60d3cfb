"""Running the rules on a subject, and turning their faults into findings."""

import string
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from urlwright.audit.rules import CHECKS, registry
from urlwright.audit.rules.registry import Check, Fault
from urlwright.audit.subject import Subject
from urlwright.syntax import limits
from urlwright.syntax.findings import FAMILIES, RULES, Cause, Finding, RefusalError, quotable
from urlwright.syntax.spans import apply_edits

_NEEDED_CHARACTERS = frozenset(string.punctuation + " ") & {n for c in CHECKS for n in c.needs}


def codes_except(ignored: Iterable[str]) -> frozenset[str]:
    """Return every code but those named, alone or through their family."""
    names = set(ignored)
    if unknown := names.difference(RULES, FAMILIES):
        entry = quotable(min(unknown))
        raise RefusalError("unknown-code", entry=entry, families=", ".join(FAMILIES))
    return frozenset(code for code, rule in RULES.items() if not {code, rule.family} & names)


class Reporter:
    """A choice of rules, ready for many subjects."""

    def __init__(self, codes: frozenset[str]) -> None:
        self._checks = [check for check in CHECKS if check.code in codes]
        self._checks_by_traits: dict[frozenset[str], list[Check]] = {}

    def findings(self, subject: Subject) -> list[Finding]:
        """Return the findings in no order, and with more repeats than a report has room for."""
        traits = _traits(subject)
        checks = self._checks_by_traits.get(traits)
        if checks is None:
            checks = [c for c in self._checks if not c.needs or not c.needs.isdisjoint(traits)]
            self._checks_by_traits[traits] = checks
        findings: list[Finding] = []
        for check in checks:
            faults = check.find(subject)
            if first := next(faults, None):
                findings += _findings(subject, check, first, faults)
        return findings


def _traits(subject: Subject) -> frozenset[str]:
    traits = []
    if subject.failure:
        traits.append(registry.UNPARSED)
    if not subject.source.isprintable():
        traits.append(registry.UNUSUAL)
    if subject.params:
        traits.append(registry.PARAMS)
    if subject.domain:
        if "xn--" in subject.domain:
            traits.append(registry.PUNYCODE)
        if subject.protected:
            traits.append(registry.PROTECTED)
    elif subject.url and subject.url.host_type == "ipv4":
        traits.append(registry.NUMERIC)
    if subject.parser.base:
        traits.append(registry.BASE)
    if subject.secrets:
        traits.append(registry.SECRETS)
    if subject.chain:
        traits.append(registry.WRAPPED)
    return _NEEDED_CHARACTERS.intersection(subject.source).union(traits)


def _findings(subject: Subject, check: Check, first: Fault, rest: Iterator[Fault]) -> list[Finding]:
    listed = [first, *islice(rest, limits.FINDINGS - 1)]
    cleaned = subject.cleaned
    moved = not check.reads_source and bool(cleaned.lead or cleaned.gaps)
    fix = None
    if first.mend is not None and (edits := _edits(chain(listed, rest))):
        if moved:
            edits = [(*cleaned.locate(start, end), text) for start, end, text in edits]
        fix = apply_edits(subject.source, edits)
    code, severity = check.code, RULES[check.code].severity
    findings = []
    for span, _, variant, params, own_severity in listed:
        cause = Cause(f"{code}.{variant}" if variant else code, params or {})
        span = cleaned.locate(*span) if span and moved else span
        findings.append(Finding(code, own_severity or severity, cause, span, fix))
        fix = None
    return findings


def _edits(faults: Iterable[Fault]) -> list[tuple[int, int, str]] | None:
    """Return the edits that mend every fault, or None if any is beyond mending."""
    edits: list[tuple[int, int, str]] = []
    for span, mend, _, _, _ in faults:
        if isinstance(mend, str) and span:
            edits.append((span[0], span[1], mend))
        elif isinstance(mend, tuple):
            edits.append(mend)
        else:
            return None
    return edits
