"""One spelling for a URL: what is always safe, and then what a policy asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from urlwright.core.codec.percent import (
    escape_stray_percents,
    has_normal_escapes,
    normalize_escapes,
)
from urlwright.core.parse.query import Query
from urlwright.core.parse.url import Url
from urlwright.core.rewrite import paths
from urlwright.core.rewrite.names import NameSet
from urlwright.core.rewrite.signatures import Signing, signing_of, signings_of
from urlwright.core.rewrite.trackers import tracking_names
from urlwright.core.syntax import hosts

KeepAddRemove = Literal["keep", "add", "remove"]
# Every step, in the order that `changes` lists them.
CHANGES = (
    *("unwrapped", "normalized", "https", "www", "slashes", "index-file", "trailing-slash"),
    *("lowercase-path", "tracking", "params", "sorted", "fragment", "userinfo"),
)

# In a text fragment a literal `-` is syntax, so `%2D` is not the same thing.
_FRAGMENT_DIRECTIVE = ":~:"


@dataclass(frozen=True)
class Policy:
    """Every step is off unless it is asked for."""

    force_https: bool = False
    www: KeepAddRemove = "keep"
    trailing_slash: KeepAddRemove = "keep"
    drop_index: bool = False
    lowercase_path: bool = False
    strip_tracking: bool = False
    drop_params: Sequence[str] = ()
    keep_params: Sequence[str] = ()
    sort_query: bool = False
    drop_fragment: bool = False
    drop_userinfo: bool = False
    unwrap: bool = False
    merge_slashes: bool = False

    @cached_property
    def dropped(self) -> NameSet:
        return NameSet(self.drop_params)

    @cached_property
    def kept(self) -> NameSet:
        return NameSet(self.keep_params)

    def drops(self, name: str) -> bool:
        return name in self.dropped and name not in self.kept

    @cached_property
    def steps(self) -> list["_Step"]:
        """The steps before the query's, less those that this policy leaves off."""
        wanted: list[tuple[_Step, object]] = [
            (_Step("https", _force_https, safe_when_signed=True), self.force_https),
            (_Step("fragment", _drop_fragment, safe_when_signed=True), self.drop_fragment),
            (_Step("userinfo", _drop_userinfo, safe_when_signed=True), self.drop_userinfo),
            (_Step("www", _choose_www), self.www != "keep"),
            # Before the other path steps, since `index.php;jsessionid=1` hides an index file.
            (_path_step("params", _drop_path_params), self.drop_params),
            (_path_step("slashes", _merge_slashes), self.merge_slashes),
            (_path_step("index-file", _drop_index), self.drop_index),
            (_path_step("trailing-slash", _choose_slash), self.trailing_slash != "keep"),
            (_path_step("lowercase-path", _lowercase), self.lowercase_path),
        ]
        return [step for step, asked in wanted if asked]


DEFAULTS = Policy(strip_tracking=True)


@dataclass(slots=True)
class Canonical:
    url: Url
    changes: list[str]
    # The query with its escapes normalised, before any parameter was removed or moved.
    whole_query: str | None
    signing: Signing | None


class _Step(NamedTuple):
    change: str
    apply: Callable[[Url, Policy], Url]
    safe_when_signed: bool = False


class KnownQuery(NamedTuple):
    """What an audit has already found out about a query."""

    query: Query
    signing: Signing | None
    trackers: set[str]


def canonicalize(url: Url, policy: Policy = DEFAULTS, known: KnownQuery | None = None) -> Canonical:
    """Apply everything but `unwrap`. `changes` comes in no particular order."""
    changes: list[str] = []
    if known:
        query, signing, trackers = known
    else:
        query, trackers = Query.split(url.query), None
        signing = signing_of(query, url.host) if url.query else None
    if signing and policy.drop_params:
        signing = _lasting_signing(query, url.host, policy)
    if not signing and (normal := _normalize(url)) is not url:
        changes.append("normalized")
        if normal.query and normal.query != url.query:
            query = Query(normal.query.split("&"), query.names)
        url = normal
    for step in policy.steps:
        if (step.safe_when_signed or not signing) and (after := step.apply(url, policy)) != url:
            changes.append(step.change)
            url = after
    whole_query = url.query
    if whole_query and not signing:
        tidy = _tidy_query(url, query, trackers, policy, changes)
        if tidy != whole_query:
            url = Url(*url[:5], tidy, url.fragment)
    return Canonical(url, changes, whole_query, signing)


def _lasting_signing(query: Query, host: str | None, policy: Policy) -> Signing | None:
    """A URL whose signature the caller drops is no longer signed, unless its scheme is pinned."""
    dropped = {name.lower() for name in query.names if policy.drops(name)}
    return next((s for s in signings_of(query, host) if s.pinned or s.param not in dropped), None)


def _normalize(url: Url) -> Url:
    scheme, userinfo, host, port, path, query, fragment = url
    if has_normal_escapes(f"{userinfo} {path} {query} {fragment}"):
        return url
    if fragment:
        anchor, mark, directive = fragment.partition(_FRAGMENT_DIRECTIVE)
        fragment = normalize_escapes(anchor) + mark + escape_stray_percents(directive)
    userinfo = userinfo and normalize_escapes(userinfo)
    query = query and normalize_escapes(query)
    normal = Url(scheme, userinfo, host, port, normalize_escapes(path), query, fragment)
    return url if normal == url else normal


def _force_https(url: Url, _: Policy) -> Url:
    if url.scheme != "http":
        return url
    return url._replace(scheme="https", port=None if url.port == "443" else url.port)


def _drop_fragment(url: Url, _: Policy) -> Url:
    return url._replace(fragment=None)


def _drop_userinfo(url: Url, _: Policy) -> Url:
    return url._replace(userinfo=None)


def _choose_www(url: Url, policy: Policy) -> Url:
    domain = url.domain
    registrable = domain and hosts.registrable_domain(domain)
    if not domain or not registrable:
        return url
    subdomains = len(domain.removesuffix(".")) - len(registrable)
    if policy.www == "add":
        return url if subdomains else url._replace(host=f"www.{domain}")
    start = 0
    while start < subdomains and domain.startswith("www.", start):
        start += len("www.")
    return url._replace(host=domain[start:])


def _path_step(change: str, respell: Callable[[str, Policy], str]) -> _Step:
    def apply(url: Url, policy: Policy) -> Url:
        if not url.host or paths.is_well_known(url.path):
            return url
        return url._replace(path=respell(url.path, policy))

    return _Step(change, apply)


def _drop_path_params(path: str, policy: Policy) -> str:
    def is_unwanted(name: str) -> bool:
        # A site whose paths ignore case means `;JSESSIONID=` by `jsessionid` too.
        spellings = (name, name.lower()) if policy.lowercase_path else (name,)
        return any(policy.dropped.has_in_full(n) and n not in policy.kept for n in spellings)

    return paths.without_params(path, is_unwanted)


def _merge_slashes(path: str, _: Policy) -> str:
    return paths.with_single_slashes(path)


def _drop_index(path: str, policy: Policy) -> str:
    return paths.without_index(path, through_slashes=policy.trailing_slash == "remove")


def _choose_slash(path: str, policy: Policy) -> str:
    return paths.with_trailing_slash(path, policy.trailing_slash)


def _lowercase(path: str, _: Policy) -> str:
    return paths.lowercase(path)


def _tidy_query(
    url: Url, query: Query, trackers: set[str] | None, policy: Policy, changes: list[str]
) -> str | None:
    if policy.drop_params:
        remaining = query.without(set(filter(policy.drops, set(query.names))))
        if remaining is not query:
            query = remaining
            changes.append("params")
    if policy.strip_tracking and url.host:
        if trackers is None:
            trackers = tracking_names(query, url.host, url.path, url.fragment)
        if policy.keep_params:
            trackers = {name for name in trackers if name not in policy.kept}
        if trackers:
            query = query.without(trackers)
            changes.append("tracking")
    if policy.sort_query and (ordered := query.sorted()).pieces != query.pieces:
        query = ordered
        changes.append("sorted")
    return query.text
