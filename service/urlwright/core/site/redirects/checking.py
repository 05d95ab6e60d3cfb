"""The whole check of a map, from its rows to the rules that work."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from urlwright.core.parse.parser import Parser
from urlwright.core.site.redirects.addresses import site_of
from urlwright.core.site.redirects.chains import Journeys, cut_short
from urlwright.core.site.redirects.matching import Budget, Matcher
from urlwright.core.site.redirects.pages import Pages, check_live, check_old, check_targets
from urlwright.core.site.redirects.rules import Report, Row, RowFinding, Rule, RuleReader
from urlwright.core.site.redirects.size import Allowance
from urlwright.core.site.redirects.writing import Server, write_config
from urlwright.core.syntax.findings import RANKS, RefusalError


class Checked(NamedTuple):
    rules: list[Rule]
    findings: list[RowFinding]
    config: str | None


def check_map(
    rows: Iterable[Row],
    base: str | None,
    pages: Sequence[str] | None,
    old_pages: Sequence[str] | None,
    server: Server | None,
) -> Checked:
    report = Report()
    reader = RuleReader(None if base is None else _site_at(base), report)
    everything = Matcher(reader.read(rows), reader.site, Budget())
    working = _without_loops(everything, report)
    short = _without_chains(working, report)
    _check_pages(pages, old_pages, everything, working, report)
    config = server and write_config(server, short, reader.site, everything.budget, report)
    report.findings.sort(key=lambda it: (RANKS[it.severity], it.row is None, it.row))
    return Checked(short, report.findings, config)


def _site_at(base: str) -> str:
    url = Parser(base).base
    if not (url and url.is_web and url.host):
        raise RefusalError("invalid-base.site")
    return site_of(url.host)


def _without_loops(matcher: Matcher, report: Report) -> Matcher:
    for rule in matcher.rules:
        if following := matcher.match(rule.target):
            report.next_rows[rule.row] = following.row
    journeys = Journeys(matcher)
    if not journeys.circling:
        return matcher
    for rule in matcher.rules:
        if report.next_rows.get(rule.row) == rule.row:
            report.on(rule, "redirect-loop.itself")
        elif rule not in journeys.landings:
            key = "redirect-loop" if rule in journeys.circling else "redirect-loop.into"
            report.on(rule, key, row=report.next_rows[rule.row])
    return Matcher(list(journeys.landings), matcher.site, matcher.budget)


def _without_chains(matcher: Matcher, report: Report) -> list[Rule]:
    short, allowance = cut_short(matcher), Allowance()
    for rule, written in zip(matcher.rules, short, strict=True):
        allowance.take(written.source.text + written.target.text)
        if following := matcher.match(rule.target):
            key = "redirect-chain.kept" if written is rule else "redirect-chain"
            report.on(rule, key, row=following.row)
        if not rule.is_permanent:
            report.on(rule, "temporary-redirect", status=rule.status)
    return short


def _check_pages(
    now: Sequence[str] | None,
    before: Sequence[str] | None,
    everything: Matcher,
    working: Matcher,
    report: Report,
) -> None:
    pages = None if now is None else Pages("pages", now, everything)
    if pages:
        check_targets(pages, Journeys(working).landings, working, report)
        check_live(pages, working, report)
    if before:
        # A row in a loop has its error already, and its page was not forgotten.
        check_old(Pages("old_pages", before, everything), pages, everything, report)
