"""Looking a host up in a table of sites."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from urlwright.core.syntax import data

_Entry = TypeVar("_Entry")
_SUFFIXES = {owner: suffixes.split() for owner, suffixes in data.load("sites").items()}


class SiteTable(Generic[_Entry]):
    """Entries by site. A site covers its subdomains, and `google.*` is each of Google's own."""

    def __init__(self, entries: Iterable[tuple[str, _Entry]]) -> None:
        self._entries: dict[str, list[_Entry]] = {}
        for site, entry in entries:
            owner = site.removesuffix(".*")
            domains = [site] if owner == site else [f"{owner}.{end}" for end in _SUFFIXES[owner]]
            for domain in domains:
                self._entries.setdefault(domain, []).append(entry)
        self._endings = {".".join(domain.split(".")[-2:]) for domain in self._entries}
        self._most_labels = 1 + max(domain.count(".") for domain in self._entries)

    def find(self, host: str) -> list[_Entry]:
        """Return the entries of the shortest listed site that covers `host`."""
        labels = host.removesuffix(".").rsplit(".", self._most_labels)
        if ".".join(labels[-2:]) not in self._endings:
            return []
        domain = labels.pop()
        while labels:
            domain = f"{labels.pop()}.{domain}"
            if domain in self._entries:
                return self._entries[domain]
        return []
