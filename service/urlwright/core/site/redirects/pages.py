"""A map held against the pages that the site has, and those that it had."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from urlwright.core.secrets.redaction import redact
from urlwright.core.site.redirects.addresses import Address, Pairs, read_address
from urlwright.core.site.redirects.matching import Matcher
from urlwright.core.site.redirects.report import Report
from urlwright.core.site.redirects.rules import Rule
from urlwright.core.site.redirects.size import Allowance
from urlwright.core.syntax.findings import RefusalError, quotable
from urlwright.core.syntax.whitespace import PASTED

# The site, or None for the map's own, then the decoded path and query.
_Place = tuple[str | None, str, Pairs]


class Pages:
    """A list of pages, each with the text that named it."""

    def __init__(self, name: str, entries: Sequence[str], matcher: Matcher) -> None:
        listed = [(entry, page.site, page.key, page.pairs) for entry, page in _read(name, entries)]
        self.hosts = {site for _, site, _, _ in listed}
        self._own = {None, matcher.site}
        if matcher.site is None:
            self._own |= self.hosts
        elif self._own.isdisjoint(self.hosts):
            # A sitemap from staging has a host of its own. One that targets name is another site.
            self._own |= self.hosts - {rule.target.site for rule in matcher.rules}
        self.places: dict[_Place, str] = {}
        for entry, site, key, pairs in listed:
            self.places.setdefault(self.place_at(site, key, pairs), entry)

    def place_at(self, site: str | None, key: str, pairs: Pairs) -> _Place:
        return None if site in self._own else site, key, pairs

    def covers(self, address: Address) -> bool:
        return address.site in self._own or address.site in self.hosts


def _read(name: str, entries: Sequence[str]) -> Iterator[tuple[str, Address]]:
    for number, entry in enumerate(entries, 1):
        if entry := entry.strip(PASTED):
            try:
                yield entry, read_address(entry)
            except RefusalError as refusal:
                shown = quotable(redact(entry))
                raise RefusalError(
                    "invalid-url.page", list=name, number=number, entry=shown, why=refusal.cause
                ) from None


def check_live(pages: Pages, matcher: Matcher, report: Report) -> None:
    """Report each rule that would take visitors away from a page."""
    live = {matcher.at(key, pairs) for site, key, pairs in pages.places if site is None}
    for rule in matcher.rules:
        if rule in live:
            report.on(rule, "live-source")


def check_targets(
    pages: Pages, landings: Mapping[Rule, Address], matcher: Matcher, report: Report
) -> None:
    """Report each rule whose visitors land on no page. A target may add to a page's query."""
    queries: dict[tuple[str | None, str], list[Pairs]] = {}
    for site, key, pairs in pages.places:
        if pairs:
            queries.setdefault((site, key), []).append(pairs)

    # The rules of a chain land in one place.
    @lru_cache(1_000)
    def missing(target: Address) -> str | None:
        site, key, pairs = place = pages.place_at(target.site, target.key, target.pairs)
        if not pages.covers(target) or {place, (site, key, ())} & pages.places.keys():
            return None
        known = queries.get((site, key), []) if len(pairs) > 1 else []
        matcher.budget.spend(len(known) // 16)
        if any(map(set(pairs).issuperset, known)):
            return None
        return redact(allowance.take(target.before_fragment))

    allowance, repeated = Allowance(), Allowance()
    for rule, target in landings.items():
        if about := missing(target):
            report.add(report.cause("missing-target"), rule.row, repeated.take(about))


def check_old(old: Pages, pages: Pages | None, matcher: Matcher, report: Report) -> None:
    """Report each old page that would answer 404."""
    for place, entry in old.places.items():
        site, key, pairs = place
        if not (pages and place in pages.places) and (site or not matcher.at(key, pairs)):
            report.add(report.cause("unmapped-page"), None, redact(entry))
