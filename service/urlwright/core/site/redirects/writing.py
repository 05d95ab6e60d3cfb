"""A map as a server's configuration, without the rules that this server would get wrong."""

from collections.abc import Mapping
from typing import Literal, Protocol

from urlwright.core.site.redirects.addresses import Pairs
from urlwright.core.site.redirects.chains import Journeys
from urlwright.core.site.redirects.matching import Matcher, precedence
from urlwright.core.site.redirects.queries import Budget
from urlwright.core.site.redirects.report import Report
from urlwright.core.site.redirects.rules import Rule
from urlwright.core.site.redirects.size import Allowance
from urlwright.core.site.redirects.writers import UnwritableError, apache, netlify, nginx

Server = Literal["nginx", "apache", "netlify"]


class Writer(Protocol):
    NAME: str

    def fold(self, path: str) -> str:
        """Return the form in which the server compares a decoded path."""

    def lines(self, rule: Rule) -> str:
        """Write one rule, or raise `UnwritableError`."""

    def file(self, written: Mapping[Rule, str]) -> str:
        """Put the rules' lines, which come in order of precedence, into a whole file."""


_WRITERS: dict[Server, Writer] = {"nginx": nginx, "apache": apache, "netlify": netlify}


def write_config(
    server: Server, rules: list[Rule], site: str | None, budget: Budget, report: Report
) -> str:
    writer, allowance = _WRITERS[server], Allowance()
    written: dict[Rule, str] = {}
    for rule in rules:
        try:
            _refuse_what_none_match(rule)
            written[rule] = allowance.take(writer.lines(rule))
        except UnwritableError as error:
            report.on(rule, error.key, server=writer.NAME)
    # The map has no loop and no repeat, unless this server sees another map.
    paths = {it.key for rule in rules for it in (rule.source, rule.target)}
    if len(written) < len(rules) or len(set(map(writer.fold, paths))) < len(paths):
        _drop_loops(written, writer, site, budget, report)
        _drop_shadowed(written, writer, report)
    written = {rule: written[rule] for rule in sorted(written, key=precedence)}
    return Allowance().take(writer.file(written))


def _refuse_what_none_match(rule: Rule) -> None:
    path = rule.source.path
    if "//" in path or "%2F" in path.upper():
        raise UnwritableError("unwritable-rule.slashes")
    if "%00" in path:
        raise UnwritableError("unwritable-rule.nul")


def _drop_loops(
    written: dict[Rule, str], writer: Writer, site: str | None, budget: Budget, report: Report
) -> None:
    """A rule that is left out hands its requests to another, which may then loop in turn."""
    while circling := Journeys(Matcher(list(written), site, budget, writer.fold)).circling:
        for rule in circling:
            del written[rule]
            report.on(rule, "unwritable-rule.loop", server=writer.NAME)
        budget.spend(len(written))


def _drop_shadowed(written: dict[Rule, str], writer: Writer, report: Report) -> None:
    """Leave out each rule whose source the server takes for an earlier one."""
    first: dict[tuple[str, Pairs], Rule] = {}
    for rule in list(written):
        earlier = first.setdefault((writer.fold(rule.source.key), rule.source.pairs), rule)
        if (earlier.target, earlier.status) != (rule.target, rule.status):
            del written[rule]
            report.on(rule, "unwritable-rule.shadowed", server=writer.NAME, row=earlier.row)
