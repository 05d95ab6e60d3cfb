"""One URL under audit: parsed and split once, for every rule to read."""

from urlwright.core.audit.lookalikes import ProtectedDomains
from urlwright.core.audit.nested import COLON, nested_urls
from urlwright.core.parse.parser import Parser
from urlwright.core.parse.query import Query
from urlwright.core.parse.url import Url
from urlwright.core.rewrite import wrappers
from urlwright.core.rewrite.signatures import signing_of
from urlwright.core.rewrite.trackers import tracking_names
from urlwright.core.secrets.finding import find_secrets
from urlwright.core.syntax import hosts, passwords
from urlwright.core.syntax.layout import (
    SCHEME,
    Layout,
    split_from_host,
    split_query,
    starts_at_host,
)
from urlwright.core.syntax.spans import Span, cut
from urlwright.core.syntax.whitespace import clean


class Subject:
    """Spans here are into `text`: the caller's `source`, less the whitespace browsers drop."""

    def __init__(
        self, source: str, parser: Parser, protected: ProtectedDomains, is_query: bool = False
    ) -> None:
        self.source = source
        plain = None if is_query else Url.from_plain(source)
        self.is_plain = plain is not None
        self.cleaned = clean(source)
        self.text = text = self.cleaned.text
        self.parser = parser
        self.protected = protected
        self.is_query = is_query
        self.url = url = plain or (None if is_query else parser.try_parse(source))
        self.failure = None if url or is_query else parser.why_invalid(text)
        # `layout` is how browsers split the text. `meant` differs where its writer clearly had
        # other parts in mind, so that a password is not audited as if it were a path.
        self.layout = plain.plain_layout() if plain else self._irregular_layout()
        self.meant = _meant_layout(text, self.layout) if "@" in text else self.layout
        self.scheme = url.scheme if url else cut(text, self.layout.scheme).lower()
        self.domain = url.domain if url else None
        self.unicode_host = hosts.to_unicode(self.domain) if self.domain else ""
        self.path = cut(text, self.meant.path)
        query = self.meant.query
        self.query = Query.split(cut(text, query) if query else None)
        self.params = self.query.params(query[0]) if query else []
        self.nested = nested_urls(self.params) if query and COLON.search(text, *query) else []
        host = url.host if url else self.typed_host.lower()
        self.signing = signing_of(self.query, host) if query else None
        self.trackers: set[str] = set()
        if query and (host or not url):
            path, fragment = url.path if url else self.path, cut(text, self.meant.fragment)
            self.trackers = tracking_names(self.query, host or "", path, fragment)
        self.secrets = find_secrets(text)
        self.chain = wrappers.follow(text, url) if url else None

    def _irregular_layout(self) -> Layout:
        text = self.text
        if self.is_query:
            return split_query(text)
        if not (self.url or self.parser.base or SCHEME.match(text)) and starts_at_host(text):
            guess = split_from_host(text)
            if text.startswith("//") or guess.port or hosts.looks_like_host(cut(text, guess.host)):
                return guess
        return self.parser.layout(text)

    @property
    def typed_host(self) -> str:
        return cut(self.text, self.layout.host)

    @property
    def password_span(self) -> Span | None:
        userinfo = self.meant.userinfo
        colon = self.text.find(":", *userinfo) if userinfo else -1
        return (colon + 1, userinfo[1]) if userinfo and colon >= 0 else None


def _meant_layout(text: str, layout: Layout) -> Layout:
    at = passwords.userinfo_end(text, layout)
    if at is None or layout.authority is None:
        return layout
    # Split again with the password blanked out, so that every position stays the same.
    start = layout.authority[0]
    blanked = split_from_host("/" * start + "_" * (at - start) + text[at:])
    return blanked._replace(scheme=layout.scheme)
