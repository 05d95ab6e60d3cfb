"""Which parameters of a URL only track the visitor."""

import re

from urlwright.core.codec.percent import unescape
from urlwright.core.parse.query import Query
from urlwright.core.rewrite.sites import SiteTable
from urlwright.core.syntax import data

_LISTS = data.load("trackers")
_MAIL = frozenset(name.lower() for name in _LISTS["mail"])
_UNSUBSCRIBE = re.compile(_LISTS["unsubscribe"], re.IGNORECASE)


def _with_common_trackers(own: list[str]) -> tuple[frozenset[str], tuple[str, ...]]:
    """Return the whole names, and the prefixes."""
    names = frozenset(name.lower() for name in [*_LISTS["everywhere"], *_MAIL, *own])
    return names, tuple(name[:-1] for name in names if name.endswith("*"))


_EVERYWHERE = _with_common_trackers([])
_BY_SITE = SiteTable((site, _with_common_trackers(own)) for site, own in _LISTS["sites"].items())


def tracking_names(query: Query, host: str, path: str, fragment: str | None) -> set[str]:
    """Return the names in `query` that only track the visitor."""
    pieces, names = query.pieces, query.names
    whole, prefixes = (_BY_SITE.find(host) or [_EVERYWHERE])[0]
    found = {n for n in set(names) if (lower := n.lower()) in whole or lower.startswith(prefixes)}
    if found and not _MAIL.isdisjoint(map(str.lower, found)):
        # A campaign that is merely called "unsubscribe" does not make the link one.
        content = (piece for name, piece in zip(names, pieces, strict=True) if name not in found)
        if _UNSUBSCRIBE.search(unescape(" ".join([host, path, fragment or "", *content]))):
            return {name for name in found if name.lower() not in _MAIL}
    return found
