"""What this process really holds, which is how work is charged without a table of costs."""

import ctypes
import gc
import mmap
import os

from urlwright.server.budget import MEGABYTE

_UNTIDY = 12 * MEGABYTE
# glibc keeps freed memory until it is asked. Other allocators have no such call.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _pad: None)


class Memory:
    """Make it after the fork, since it opens the process's own file."""

    def __init__(self) -> None:
        try:
            self._statm: int | None = os.open("/proc/self/statm", os.O_RDONLY)
        except OSError:
            self._statm = None
        self._last = self._at_start = self._collected = self._resident()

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

        The collector counts objects, and so overlooks a small cycle that holds a large body.
        """
        if self._resident() > self._collected + _UNTIDY:
            gc.collect()
            self._collected = self._resident()
        if self._resident() > self._at_start + _UNTIDY:
            self.give_back()
        self.growth()
        self._collected = min(self._collected, self._last)
