"""The bytes that callers can make a worker hold. docs/operations.md adds them up."""

from typing import Protocol

MEGABYTE = 1024 * 1024
# A body up to this long is worked on at once. A longer one is counted, and waits in line.
SMALL_BODY = 16 * 1024
# An answer up to this long goes out in one write.
SMALL_ANSWER = 64 * 1024


class Holder(Protocol):
    def has_stalled_for(self, seconds: float) -> bool: ...
    def cut_off(self) -> None: ...


class Budget:
    """Shares of `size` bytes. One who has stalled for `patience` seconds loses theirs at need."""

    def __init__(self, size: int, patience: float) -> None:
        self._size, self._patience = size, patience
        self._shares: dict[Holder, int] = {}
        self._total = 0

    def take(self, holder: Holder, share: int) -> bool:
        """Set a holder's share. Where there is no room for it, they are left with none."""
        self.release(holder)
        # A share may be as large as the whole, so a nearly empty budget refuses none.
        while self._total + share > self._size and self._total > self._size // 4:
            stalled = next((it for it in self._shares if it.has_stalled_for(self._patience)), None)
            if stalled is None:
                return False
            self.release(stalled)
            stalled.cut_off()
        self._shares[holder] = share
        self._total += share
        return True

    def release(self, holder: Holder) -> None:
        self._total -= self._shares.pop(holder, 0)


# Requests that wait for their caller. A newcomer always gets in, so a probe is never refused.
WAITING = Budget(40 * MEGABYTE, patience=0)
# Large requests, from their first byte until their work is done.
BODIES = Budget(32 * MEGABYTE, patience=2)
# Large answers until they are read, and the work on the next one. Four full audits fit unread.
ANSWERS = Budget(160 * MEGABYTE, patience=10)
