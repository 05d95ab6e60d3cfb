"""Finding, among many words, one that is a single slip of the keyboard away."""

from collections.abc import Iterator

# Stands for any one character. No label holds it.
_ANY = "?"


class Slips:
    """Words and what each stands for. A search costs the same however many there are."""

    def __init__(self) -> None:
        self._entries: dict[str, str] = {}
        self._halves: set[tuple[int, str]] = set()

    def add(self, word: str, entry: str) -> None:
        self._halves.update(_halves(word, len(word)))
        for key in (word, *_with_one_changed(word)):
            self._entries.setdefault(key, entry)

    def find(self, typed: str) -> str | None:
        return next(filter(None, map(self._entries.get, self._undone(typed))), None)

    def _undone(self, typed: str) -> Iterator[str]:
        """Yield what `typed` was before a character was added, dropped, changed or swapped."""
        size = len(typed)
        if self._shares_a_half(typed, size - 1):
            yield from (typed[:at] + typed[at + 1 :] for at in range(size))
        if self._shares_a_half(typed, size + 1):
            yield from (typed[:at] + _ANY + typed[at:] for at in range(size + 1))
        if self._shares_a_half(typed, size):
            yield from _with_one_changed(typed)
            for at in range(size - 1):
                yield typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :]

    def _shares_a_half(self, typed: str, size: int) -> bool:
        return not self._halves.isdisjoint(_halves(typed, size))


def _halves(text: str, size: int) -> tuple[tuple[int, str], tuple[int, str]]:
    """Return the two ends of `text`, of which one slip in a word of `size` must spare one."""
    half = (size - 1) // 2
    return (size, text[:half]), (size, text[len(text) - half :])


def _with_one_changed(word: str) -> Iterator[str]:
    return (word[:at] + _ANY + word[at + 1 :] for at in range(len(word)))
