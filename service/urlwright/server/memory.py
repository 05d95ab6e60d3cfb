"""What this process really holds, which is how work is charged without a table of costs."""

import ctypes
import gc
import mmap
import os
from time import process_time

from urlwright.server.budget import MEGABYTE

_UNTIDY = 12 * MEGABYTE
# Tidying takes a few milliseconds, so this much other work goes between two that gain little.
_WORK_SECONDS = 0.25
# glibc keeps freed memory until it is asked. Other allocators have no such call.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _pad: None)


class Memory:
    """Make it after the fork, since it opens the process's own file."""

    def __init__(self) -> None:
        try:
            self._statm: int | None = os.open("/proc/self/statm", os.O_RDONLY)
        except OSError:
            self._statm = None
        self._last = self._at_start = self._tidied = self._resident()
        self._tidied_at = process_time()

    def _resident(self) -> int:
        if self._statm is None:
            return 0
        return int(os.pread(self._statm, 128, 0).split()[1]) * mmap.PAGESIZE

    def growth(self) -> int:
        """Return the bytes gained since the last look."""
        before, self._last = self._last, self._resident()
        return self._last - before

    def give_back(self) -> None:
        """Return freed memory to the system, so that whoever uses it next is seen to grow."""
        _trim(0)

    def tidy(self) -> None:
        """Give back what ended work has left, if that is much.

        The collector counts objects, and so overlooks a small cycle that holds a large body. Only a
        full collection empties Python's free lists, whose scattered entries pin whole arenas.
        """
        has_worked = process_time() > self._tidied_at + _WORK_SECONDS
        if self._resident() > (self._at_start if has_worked else self._tidied) + _UNTIDY:
            gc.collect()
            self.give_back()
            self._tidied, self._tidied_at = self._resident(), process_time()
        self.growth()
        self._tidied = min(self._tidied, self._last)
