"""Finding, among many words, one that is a single slip of the keyboard away."""

from collections.abc import Iterator

# Stands for any one character. No label holds it.
_ANY = "?"
# No label in the DNS is longer.
_LONGEST = 63


class Slips:
    """Words and what each stands for. A search costs the same however many there are."""

    def __init__(self) -> None:
        self._entries: dict[str, str] = {}
        self._lengths: set[int] = set()

    def add(self, word: str, entry: str) -> None:
        if len(word) <= _LONGEST:
            self._lengths.add(len(word))
            for key in (word, *_with_one_changed(word)):
                self._entries.setdefault(key, entry)

    def find(self, typed: str) -> str | None:
        return next(filter(None, map(self._entries.get, self._undone(typed))), None)

    def _undone(self, typed: str) -> Iterator[str]:
        """Yield what `typed` was before a character was added, dropped, changed or swapped."""
        size = len(typed)
        if size - 1 in self._lengths:
            yield from (typed[:at] + typed[at + 1 :] for at in range(size))
        if size + 1 in self._lengths:
            yield from (typed[:at] + _ANY + typed[at:] for at in range(size + 1))
        if size in self._lengths:
            yield from _with_one_changed(typed)
            for at in range(size - 1):
                yield typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :]


def _with_one_changed(word: str) -> Iterator[str]:
    return (word[:at] + _ANY + word[at + 1 :] for at in range(len(word)))
