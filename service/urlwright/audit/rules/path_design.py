"""Paths that age badly. The advice is for a site's own pages, so only web URLs get it."""

import re
from collections.abc import Iterable, Iterator

from urlwright.audit.rules.registry import Fault, Trait, rule
from urlwright.audit.subject import Subject
from urlwright.rewrite import paths
from urlwright.syntax.layout import WEB_SCHEMES

_SEGMENT = re.compile("[^/]+")
_TECHNOLOGY = re.compile(
    rf"(?<=[^/.])(?:\.{paths.TECHNOLOGY_EXTENSION})(?![^/;])|(?<![^/]){paths.TECHNOLOGY_FOLDER}(?=/)"
)
_YEAR, _MONTH, _DAY = "(?:199[0-9]|20[0-3][0-9])", "(?:0[1-9]|1[0-2])", "(?:0[1-9]|[12][0-9]|3[01])"
# A year alone at the end, as in `/issues/2024`, is as likely an identifier.
_DATE = re.compile(
    rf"(?<![^/]){_YEAR}(?:[/-]{_MONTH}(?:[/-]{_DAY})?(?![0-9A-Za-z])|{_MONTH}{_DAY}(?=/.)|(?=/.))"
)


def _in_page_path(
    subject: Subject, faults: Iterable[tuple[int, int, str | None]]
) -> Iterator[Fault]:
    """Place faults of the path in the text, unless the path is not a site's to choose."""
    span = subject.meant.path
    is_page = subject.scheme in WEB_SCHEMES or (not subject.scheme and subject.path[:1] == "/")
    if span and is_page and not paths.is_well_known(subject.path):
        for start, end, mend in faults:
            yield Fault((span[0] + start, span[0] + end), None if subject.signing else mend)


@rule("uppercase-path", Trait.CAPITALS)
def uppercase_path(subject: Subject) -> Iterator[Fault]:
    path = subject.path
    if (lowered := paths.lowercase(path)) != path:
        spans = (segment.span() for segment in _SEGMENT.finditer(path))
        changed = ((s, e, lowered[s:e]) for s, e in spans if lowered[s:e] != path[s:e])
        yield from _in_page_path(subject, changed)


@rule("underscore-path", "_")
def underscore_path(subject: Subject) -> Iterator[Fault]:
    if "_" in subject.path:
        segments = (segment for segment in _SEGMENT.finditer(subject.path) if "_" in segment[0])
        yield from _in_page_path(subject, ((*s.span(), s[0].replace("_", "-")) for s in segments))


@rule("technology-in-path", Trait.DOTTED_PATH, "-bin/")
def technology_in_path(subject: Subject) -> Iterator[Fault]:
    path = subject.path
    if _TECHNOLOGY.search(path):
        found = _TECHNOLOGY.finditer(path)
        yield from _in_page_path(subject, ((*m.span(), _without_technology(m)) for m in found))


def _without_technology(match: re.Match[str]) -> str | None:
    """Dropping an extension is clear only at the end of the path, with none before it."""
    path = match.string
    at_end = match.end() == len(path) and match[0].startswith(".")
    return "" if at_end and not _TECHNOLOGY.search(path, 0, match.start()) else None


@rule("date-in-path", "/199", "/20", Trait.IRREGULAR)
def date_in_path(subject: Subject) -> Iterator[Fault]:
    if _DATE.search(subject.path):
        yield from _in_page_path(subject, ((*d.span(), None) for d in _DATE.finditer(subject.path)))


@rule("index-file", Trait.DOTTED_PATH)
def index_file(subject: Subject) -> Iterator[Fault]:
    path = subject.path
    start = path.rfind("/") + 1
    if paths.INDEX_FILE.fullmatch(path, start):
        # An empty reference would mean the base itself rather than its folder.
        yield from _in_page_path(subject, [(start, len(path), "" if start else "./")])
