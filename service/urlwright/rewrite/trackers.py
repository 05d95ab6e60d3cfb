"""Which parameters of a URL only track the visitor."""

import re
from collections.abc import Collection, Sequence

from urlwright.codec.percent import unescape
from urlwright.rewrite.names import NameSet
from urlwright.rewrite.sites import SiteTable
from urlwright.syntax import data

_LISTS = data.load("trackers")
_MAIL = frozenset(name.lower() for name in _LISTS["mail"])
_UNSUBSCRIBE = re.compile(_LISTS["unsubscribe"], re.IGNORECASE)


def _with_common_trackers(names: list[str]) -> NameSet:
    return NameSet(name.lower() for name in [*_LISTS["everywhere"], *_MAIL, *names])


_EVERYWHERE = _with_common_trackers([])
_BY_SITE = SiteTable(
    (site, _with_common_trackers(names)) for site, names in _LISTS["sites"].items()
)


def tracking_names(
    host: str, path: str, fragment: str | None, names: Sequence[str], pieces: Collection[str]
) -> set[str]:
    """Return the trackers among `names`, the decoded names of the query's `pieces`."""
    trackers = next(iter(_BY_SITE.find(host)), _EVERYWHERE)
    found = {name for name in set(names) if name.lower() in trackers}
    mail = {name for name in found if name.lower() in _MAIL}
    if mail:
        # A campaign that is merely called "unsubscribe" does not make the link one.
        content = (piece for name, piece in zip(names, pieces, strict=True) if name not in found)
        if _UNSUBSCRIBE.search(unescape(" ".join([host, path, fragment or "", *content]))):
            return found - mail
    return found
