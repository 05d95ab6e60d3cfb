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
        # Most names start like no prefix, which one look-up tells.
        self._head = min(map(len, prefixes), default=0)
        self._heads = {prefix[: self._head] for prefix in prefixes}

    def __contains__(self, name: str) -> bool:
        if name in self._names:
            return True
        nearest = bisect_right(self._prefixes, name)
        return nearest > 0 and name.startswith(self._prefixes[nearest - 1])

    def among_lowered(self, names: Iterable[str]) -> set[str]:
        """Return the names that are here once they are put in lower case."""
        whole, head, heads = self._names, self._head, self._heads
        return {
            name
            for name in names
            if (lower := name.lower()) in whole or (lower[:head] in heads and lower in self)
        }

    def has_in_full(self, name: str) -> bool:
        return name in self._names
