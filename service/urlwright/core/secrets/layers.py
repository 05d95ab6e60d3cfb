"""Undoing one layer of escapes, with the way back to the text as it was spelled."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate

from urlwright.core.secrets.secret import REDACTED, Secret, hide
from urlwright.core.syntax import limits
from urlwright.core.syntax.escapes import HEX

# One more than a full chain of wrappers around a nested URL.
DEEPEST = limits.WRAPPER_HOPS + 2
# An escaped delimiter, letter or digit, under any number of layers.
TELLING_ESCAPE = re.compile(f"%(?:25)*+(?:2[36D-Fd-f]|[346]{HEX}|[57][0-9Aa]|5[Ff]|(?<=25)%3)")

_PERCENT = re.compile(f"(%[2-7]{HEX})")
# As JSON, nginx and the reprs of most languages write them.
_BACKSLASH = re.compile(rf"""(\\(?:[\\/"'nrt]|u{HEX}{{4}}|x[0-7]{HEX}|(?:033|e)(?=\[)))""")
_NAMED = {"n": "\n", "r": "\r", "t": "\t", "e": "\x1b", "0": "\x1b"}


class Layer:
    def __init__(self, pieces: list[str], character_of: Callable[[str], str]) -> None:
        """`pieces` are plain text and escapes in turn."""
        self._lengths = array("I", map(len, pieces))
        pieces[1::2] = map(character_of, pieces[1::2])
        self.text = "".join(pieces)

    def located(self, secrets: Iterable[Secret]) -> Iterator[Secret]:
        """Place secrets of `text` in the original. None begins or ends inside an escape."""
        if secrets := list(secrets):
            # Where each escape's character ends in `text`, and how much longer all before it were.
            ends = array("I", accumulate(plain + 1 for plain in self._lengths[0::2]))
            growth = array("I", accumulate((size - 1 for size in self._lengths[1::2]), initial=0))
            for secret in secrets:
                start = secret.start + growth[bisect_left(ends, secret.start + 1)]
                end = secret.end + growth[bisect_left(ends, secret.end + 1)]
                yield secret.at(start, end)


def under_percents(text: str) -> Layer:
    return Layer(_PERCENT.split(text), _percent_character)


def under_backslashes(text: str) -> Layer:
    return Layer(_BACKSLASH.split(text), _backslash_character)


@cache
def _percent_character(escape: str) -> str:
    return chr(int(escape[1:], 16))


def _backslash_character(escape: str) -> str:
    if escape[1] not in "ux":
        return _NAMED.get(escape[1], escape[1])
    code = int(escape[2:], 16)
    return "\ufffd" if 0xD800 <= code <= 0xDFFF else chr(code)


class Hidden:
    """A text with its secrets hidden, and the way back."""

    def __init__(self, text: str, secrets: list[Secret]) -> None:
        self.text = hide(text, secrets)
        self._secrets = secrets

    def located(self, more: Iterable[Secret]) -> Iterator[Secret]:
        """Place more secrets in the original. One that cuts into a marker takes all its secret."""
        growth = [0, *accumulate(it.end - it.start - len(REDACTED) for it in self._secrets)]
        ends = [it.end - grown for it, grown in zip(self._secrets, growth[1:], strict=True)]
        for secret in more:
            first, last = bisect_left(ends, secret.start + 1), bisect_left(ends, secret.end + 1)
            start, end = secret.start + growth[first], secret.end + growth[last]
            if first < len(ends):
                start = min(start, self._secrets[first].start)
            if last < len(ends) and end > self._secrets[last].start:
                end = self._secrets[last].end
            yield secret.at(start, end)
