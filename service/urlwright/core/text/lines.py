"""Positions in a text as an editor shows them."""

import re
from bisect import bisect_right
from functools import cached_property

_LINE_END = re.compile(r"\r\n?|\n")


class Lines:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self._text))]

    def place(self, position: int) -> tuple[int, int]:
        """Return the line and the column, counted from 1 and in code points."""
        line = bisect_right(self._starts, position)
        return line, position - self._starts[line - 1] + 1
