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
_SHORTEST_SLICE = 0.003


class Slicer:
    def __init__(self) -> None:
        self._pause: Pause | None = None
        self._began = 0.0

    def start(self) -> None:
        signal.signal(signal.SIGPROF, self._tick)
        signal.setitimer(signal.ITIMER_PROF, _TICK_SECONDS, _TICK_SECONDS)

    def stop(self) -> None:
        signal.setitimer(signal.ITIMER_PROF, 0)

    def run(self, work: Callable[[], _Result], pause: Pause) -> _Result:
        """Call `work`, which must never wait, and call `pause` between its slices."""
        try:
            self._enter(pause)
            return work()
        finally:
            self._leave()

    def _enter(self, pause: Pause) -> None:
        # The collector keeps its lists on the C stack, so a greenlet must not switch inside it.
        gc.disable()
        self._began = thread_time()
        self._pause = pause

    def _leave(self) -> None:
        self._pause = None
        gc.enable()

    def _tick(self, *_: object) -> None:
        if (pause := self._pause) and (seconds := thread_time() - self._began) >= _SHORTEST_SLICE:
            self._leave()
            pause(seconds)
            self._enter(pause)
