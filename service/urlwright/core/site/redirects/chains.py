"""Following targets from rule to rule: where each ends, which never do, and the short way there."""

from typing import NamedTuple

from urlwright.core.site.redirects.addresses import Address, Pairs
from urlwright.core.site.redirects.matching import Matcher
from urlwright.core.site.redirects.rules import Rule

# A rule that is applied, and the pairs of the request that it sends on.
_Hop = tuple[Rule, Pairs]


class _End(NamedTuple):
    address: Address
    # Whether the query that came in is still there.
    keeps_query: bool


class Journeys:
    """Follows every rule's target as a browser would. No hop is taken twice."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._ends: dict[_Hop, _End | None] = {}
        self._last_carrier: dict[Rule, Rule] = {}
        # The rules that a loop passes through, without those that only lead into it.
        self.circling: set[Rule] = set()
        # Where each rule's visitors land. A rule in or leading into a loop is absent.
        self.landings: dict[Rule, Address] = {}
        for rule in matcher.rules:
            if end := self._follow((rule, matcher.telling(rule.target.pairs))):
                self.landings[rule] = end.address
        self._ends.clear()

    def _follow(self, start: _Hop) -> _End | None:
        trail: dict[_Hop, None] = {}
        hop: _Hop | None = start
        while hop and hop not in self._ends and hop not in trail:
            trail[hop] = None
            hop = self._after(hop)
        if hop in trail:
            hops = list(trail)
            self.circling.update(rule for rule, _ in hops[hops.index(hop) :])
        end = self._ends.get(hop) if hop else None
        loops = hop is not None and end is None
        for taken in reversed(trail):
            self._ends[taken] = end = None if loops else _through(taken[0], end)
        return end

    def _after(self, hop: _Hop) -> _Hop | None:
        rule, pairs = hop
        # A hop with a query that was passed on is one more to remember.
        self._matcher.budget.spend(5 if pairs and rule.passes_query_on else 1)
        following = self._matcher.match(rule.target, pairs)
        if following is None:
            return None
        if following.passes_query_on:
            return self._carried(following) if pairs else following, pairs
        return following, self._matcher.telling(following.target.pairs)

    def _carried(self, rule: Rule) -> Rule:
        """Skip the hops that pass any query on unread, so that each query need not take them."""
        trail: dict[Rule, None] = {}
        while rule not in self._last_carrier and rule not in trail:
            trail[rule] = None
            following = _whatever_the_query(rule, self._matcher)
            if following and following.passes_query_on:
                rule = following
        last = self._last_carrier.get(rule, rule)
        self._last_carrier.update(dict.fromkeys(trail, last))
        return last


def _through(rule: Rule, end: _End | None) -> _End:
    """Return the end of a journey that starts with `rule`. `end` is that of the rest, if any."""
    if end is None:
        return _End(rule.target, rule.passes_query_on)
    if end.keeps_query and not rule.passes_query_on:
        return _End(end.address.with_query_of(rule.target), False)
    return end


def cut_short(matcher: Matcher) -> list[Rule]:
    """Return the rules of a map without loops, each past the hops that every visitor would take."""
    short: dict[Rule, Rule] = {}
    for first in matcher.rules:
        trail = []
        rule: Rule | None = first
        while rule and rule not in short:
            trail.append(rule)
            rule = _certain_hop(rule, matcher)
        onward = short[rule] if rule else None
        for rule in reversed(trail):
            if onward:
                short[rule] = rule.aimed_at(_joined(rule.target, onward.target))
            onward = short.setdefault(rule, rule)
    return [short[rule] for rule in matcher.rules]


def _certain_hop(rule: Rule, matcher: Matcher) -> Rule | None:
    following = _whatever_the_query(rule, matcher)
    return following if following and following.is_permanent else None


def _whatever_the_query(rule: Rule, matcher: Matcher) -> Rule | None:
    """Return the rule that follows this one, if no query could make it another."""
    return None if matcher.has_queries_at(rule.target) else matcher.match(rule.target)


def _joined(first: Address, last: Address) -> Address:
    """A server passes the query on, and a browser the fragment, unless `last` has its own."""
    if first.query and not last.query:
        last = last.with_query_of(first)
    return last._replace(fragment=first.fragment) if first.fragment and not last.fragment else last
