"""Running the rules on a subject, and turning their faults into findings."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, compress, islice, repeat
from operator import attrgetter

from urlwright.core.audit.lookalikes import NOTHING_PROTECTED
from urlwright.core.audit.rules import CHECKS
from urlwright.core.audit.rules.registry import END, Check, Fault, Trait
from urlwright.core.audit.subject import Subject
from urlwright.core.parse.addresses import is_special_use
from urlwright.core.secrets.redaction import quotable_name
from urlwright.core.syntax import limits
from urlwright.core.syntax.catalogue import FAMILIES, Severity, rules
from urlwright.core.syntax.findings import RANKS, Finding, RefusalError, quotable
from urlwright.core.syntax.spans import apply_edits
from urlwright.core.syntax.wording import Cause

_PIECES = sorted({piece for check in CHECKS for piece in check.pieces})


@lru_cache(maxsize=64)
def codes_named(entries: tuple[str, ...]) -> frozenset[str]:
    """Return the codes that are named, alone or through their family."""
    names = set(entries)
    if unknown := names.difference(rules(), FAMILIES):
        entry = quotable(min(unknown))
        raise RefusalError("unknown-code", entry=entry, families=", ".join(FAMILIES))
    return frozenset(code for code, rule in rules().items() if {code, rule.family} & names)


@lru_cache(maxsize=64)
def codes_except(ignored: tuple[str, ...], min_severity: Severity = "info") -> frozenset[str]:
    """Return every code that can reach `min_severity`, but for those named."""
    mildest = RANKS[min_severity]
    reaching = frozenset(code for code, rule in rules().items() if RANKS[rule.severity] <= mildest)
    return reaching - codes_named(ignored)


def run_rules(subject: Subject, codes: frozenset[str]) -> list[Finding]:
    """Return the findings with these codes, still to be ordered and capped."""
    lowered = subject.text.lower() + END
    pieces = tuple([piece for piece in _PIECES if piece in lowered])
    fired = []
    for check in _checks_for(codes, _traits(subject), pieces):
        faults = check.find(subject)
        if first := next(faults, None):
            fired.append((check, first, faults))
    room = max(limits.FINDINGS - len(fired), 0)
    findings: list[Finding] = []
    repeats: list[tuple[Check, Fault]] = []
    full_above: int | None = None
    for check, first, rest in fired:
        # Once worse repeats fill the report, milder ones are not even looked for.
        later = list(islice(rest, room)) if full_above in (None, check.rank) else []
        fix = None if first.mend is None else _fix(subject, check, chain((first,), later, rest))
        findings.append(_finding(subject, check, first, fix))
        if later:
            repeats += zip(repeat(check), later)
            full_above = check.rank if len(repeats) >= room else None
    if len(repeats) > room:
        repeats.sort(key=lambda it: (it[0].rank, it[1].span))
    for check, fault in repeats[:room]:
        findings.append(_finding(subject, check, fault, None))
    return findings


def _traits(subject: Subject) -> tuple[Trait, ...]:
    domain, path = subject.domain or "", subject.path
    traits: dict[Trait, object] = {
        "unparsed": subject.failure,
        "irregular": not subject.is_plain,
        "punycode": "xn--" in domain,
        "special use": is_special_use(domain),
        "has params": subject.params,
        "has nested": subject.nested,
        "second question mark": subject.text.count("?") > 1 or subject.is_query,
        "escape in path": "%" in path,
        "is signed": subject.signing,
        "capitals": path != path.lower(),
        "dotted path": "." in path,
        "has base": subject.parser.base,
        "has secrets": subject.secrets,
        "is wrapped": subject.chain,
        "protected": subject.protected is not NOTHING_PROTECTED,
    }
    return tuple(compress(traits, traits.values()))


@lru_cache(maxsize=4096)
def _checks_for(
    codes: frozenset[str], traits: tuple[Trait, ...], pieces: tuple[str, ...]
) -> list[Check]:
    return [
        check
        for check in sorted(CHECKS, key=attrgetter("rank"))
        if check.code in codes and not check.skips(traits, pieces)
    ]


def _finding(subject: Subject, check: Check, fault: Fault, fix: str | None) -> Finding:
    code, span = check.code, fault.span
    if span and subject.text != subject.source and not check.reads_source:
        span = subject.cleaned.locate(*span)
    name = None if fault.name is None else quotable_name(fault.name)
    params = fault.params if name is None else {"name": name}
    cause = Cause(f"{code}.{fault.variant}" if fault.variant else code, params)
    severity = fault.severity or rules()[code].severity
    return Finding(code, severity, cause, span, fix, about=fault.about or name)


def _fix(subject: Subject, check: Check, faults: Iterator[Fault]) -> str | None:
    """Return the source with every fault mended, or None if any is beyond mending."""
    edits: list[tuple[int, int, str]] = []
    for fault in faults:
        mend = fault.mend
        if isinstance(mend, str) and fault.span:
            edits.append((*fault.span, mend))
        elif isinstance(mend, tuple):
            edits.append(mend)
        else:
            return None
    if subject.text != subject.source and not check.reads_source:
        edits = [(*subject.cleaned.locate(start, end), text) for start, end, text in edits]
    return apply_edits(subject.source, edits)
