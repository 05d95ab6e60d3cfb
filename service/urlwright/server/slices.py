"""Interrupting pure work wherever it is, so that no operation has to give way by itself.

A timer signals every few milliseconds of CPU time. Python runs the handler on top of the work's
own stack, between two bytecodes or inside a regular expression. There it may wait, as a thread
would, or raise, which a thread cannot be made to do.
"""

import gc
import signal
from collections.abc import Callable
from time import thread_time
from typing import TypeVar

_Result = TypeVar("_Result")
# Takes the CPU-seconds of the slice that has just ended.
Pause = Callable[[float], None]

_TICK_SECONDS = 0.004


class Slicer:
    def __init__(self) -> None:
        self._pause: Pause | None = None
        # None until the work's first tick, which may come at once and so proves nothing.
        self._began: float | None = None

    def start(self) -> None:
        signal.signal(signal.SIGPROF, self._tick)
        signal.setitimer(signal.ITIMER_PROF, _TICK_SECONDS, _TICK_SECONDS)

    def stop(self) -> None:
        signal.setitimer(signal.ITIMER_PROF, 0)

    def run(self, work: Callable[[], _Result], pause: Pause) -> _Result:
        """Call `work`, which must never wait, and call `pause` between its slices."""
        try:
            self._enter(pause, None)
            return work()
        finally:
            self._leave()

    def _enter(self, pause: Pause, began: float | None) -> None:
        # The collector keeps its lists on the C stack, so a greenlet must not switch inside it.
        gc.disable()
        self._began = began
        self._pause = pause

    def _leave(self) -> None:
        self._pause = None
        gc.enable()

    def _tick(self, *_: object) -> None:
        pause, began = self._pause, self._began
        if pause is None:
            return
        if began is None:
            self._began = thread_time()
            return
        self._leave()
        pause(thread_time() - began)
        self._enter(pause, thread_time())
