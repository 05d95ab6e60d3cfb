"""Sets of parameter names in which `utm_*` stands for every name that starts so."""

from bisect import bisect_right
from collections.abc import Iterable


class NameSet:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._names: set[str] = set()
        prefixes = set()
        for pattern in patterns:
            if pattern.endswith("*"):
                prefixes.add(pattern[:-1])
            else:
                self._names.add(pattern)
        # With no prefix inside another, only the nearest one in sorted order can match.
        self._prefixes: list[str] = []
        for prefix in sorted(prefixes):
            if not self._prefixes or not prefix.startswith(self._prefixes[-1]):
                self._prefixes.append(prefix)

    def __contains__(self, name: str) -> bool:
        if name in self._names:
            return True
        nearest = bisect_right(self._prefixes, name)
        return nearest > 0 and name.startswith(self._prefixes[nearest - 1])

    def has_in_full(self, name: str) -> bool:
        return name in self._names
