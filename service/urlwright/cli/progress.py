"""How far a long run over files has come, on one line of a terminal's standard error."""

import sys
from time import monotonic
from typing import Self

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BAR = 24
_ERASE_LINE = "\r\x1b[K"


class Progress:
    """A bar over `total` units of work, such as bytes or files. It is gone when the block ends.

    Nothing is drawn for a short run, or unless standard error is a terminal.
    """

    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0
        self._is_wanted = total > 0 and sys.stderr.isatty()
        self._is_drawn = False
        self._draw_at = monotonic() + _QUIET_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        if self._is_wanted and monotonic() >= self._draw_at:
            share = min(self._done / self._total, 1)
            sys.stdout.flush()
            self._write(f"[{'#' * int(share * _BAR):-<{_BAR}}] {share:4.0%}")
            self._is_drawn, self._draw_at = True, monotonic() + _REDRAW_SECONDS

    def clear(self) -> None:
        """Take the bar away. Call this before printing anything that may reach the terminal."""
        if self._is_drawn:
            self._write("")
            self._is_drawn = False

    def _write(self, line: str) -> None:
        sys.stderr.write(_ERASE_LINE + line)
        sys.stderr.flush()
