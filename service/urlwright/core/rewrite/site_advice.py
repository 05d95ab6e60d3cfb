"""The canonical URL, and how a site should act on it: a 301, a canonical link, or nothing."""

import html
from dataclasses import dataclass

from urlwright.core.parse.parser import Parser
from urlwright.core.parse.url import Url
from urlwright.core.rewrite import wrappers
from urlwright.core.rewrite.canonical import CHANGES, Canonical, Policy, canonicalize
from urlwright.core.rewrite.strict import strictly
from urlwright.core.syntax.findings import Finding, capped, finding
from urlwright.core.syntax.spans import Span
from urlwright.core.syntax.whitespace import clean

_STRUCTURAL = frozenset(
    {"https", "www", "slashes", "trailing-slash", "index-file", "lowercase-path"}
)
_PARAMETRIC = frozenset({"tracking", "params", "sorted"})


@dataclass(slots=True)
class Advice:
    url: str
    changes: list[str]
    redirect_to: str | None
    link_element: str | None
    findings: list[Finding]


class Adviser:
    """One site's policy, ready for many URLs."""

    def __init__(self, parser: Parser, policy: Policy) -> None:
        self._parser = parser
        self._policy = policy
        self._home = parser.base and self._respell(parser.base)

    def advise(self, source: str) -> Advice:
        url = self._parser.parse(source)
        typed = source
        findings: list[Finding] = []
        unwrapped = False
        if self._policy.unwrap and (chain := wrappers.follow(source, url, self._respell)):
            if chain.target and chain.destination:
                typed, url = chain.target
                unwrapped = True
            else:
                key = "wrapped-link.not-web" if chain.target else "wrapped-link.too-long"
                findings.append(finding(key, (0, len(source))))
        canonical = canonicalize(url, self._policy)
        href = canonical.url.href
        if href == source and not canonical.changes and not canonical.signing:
            return Advice(href, [], None, None, findings)
        changes = set(canonical.changes)
        if url.href != typed:
            changes.add("normalized")
        if unwrapped:
            changes.add("unwrapped")
        if canonical.signing:
            span = None if unwrapped else self._query_span(source)
            scheme = canonical.signing.scheme
            if "https" in changes:
                findings.append(finding("signed-url.scheme", span, None, "warning", scheme=scheme))
            else:
                findings.append(finding("signed-url", span, scheme=scheme))
        own_page = not unwrapped and self._is_on_site(canonical.url)
        return Advice(
            href,
            sorted(changes, key=CHANGES.index),
            _redirect_to(canonical) if own_page and changes & _STRUCTURAL else None,
            _link_element(canonical.url) if own_page and changes & _PARAMETRIC else None,
            findings and capped(findings),
        )

    def _respell(self, url: Url) -> Url:
        return canonicalize(url, self._policy).url

    def _is_on_site(self, url: Url) -> bool:
        return url.is_web and (not self._home or self._home.tuple_origin == url.tuple_origin)

    def _query_span(self, source: str) -> Span | None:
        cleaned = clean(source)
        query = self._parser.layout(cleaned.text).query
        return cleaned.locate(*query) if query else None


def _redirect_to(canonical: Canonical) -> str:
    return strictly(canonical.url._replace(userinfo=None, query=canonical.whole_query)).href


def _link_element(url: Url) -> str:
    page = Url(url.scheme, None, url.host, url.port, url.path, url.query, None)
    return f'<link rel="canonical" href="{html.escape(page.href)}">'
