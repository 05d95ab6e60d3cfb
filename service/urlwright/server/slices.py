"""Interrupting pure work wherever it is, so that no operation has to give way by itself.

A timer signals every few milliseconds of CPU time. Python runs the handler on top of the work's
own stack, between two bytecodes or inside a regular expression. There it may wait, as a thread
would, or raise, which a thread cannot be made to do.
"""

import gc
import signal
import sys
from collections.abc import Callable
from time import thread_time
from types import FrameType
from typing import TypeVar

_Result = TypeVar("_Result")
# Takes the CPU-seconds of the slice that has just ended.
Pause = Callable[[float], None]

_TICK_SECONDS = 0.004


class Interruption(BaseException):
    """What a pause raises inside the work, whose `except Exception` must let it by."""


class Slicer:
    def __init__(self) -> None:
        self._pause: Pause | None = None
        # None until the work's first tick, which may come at once and so proves nothing.
        self._began: float | None = None

    def start(self) -> None:
        sys.unraisablehook = _report_all_but_interruptions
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
            # Before any call, where one more tick could raise and leave the pause in place.
            self._pause = None
            gc.enable()

    def _enter(self, pause: Pause, began: float | None) -> None:
        # The collector keeps its lists on the C stack, so a greenlet must not switch inside it.
        gc.disable()
        self._began = began
        self._pause = pause

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        pause, began = self._pause, self._began
        if pause is None:
            return
        if began is None:
            self._began = thread_time()
            return
        if _is_importing(frame):
            return
        self._pause = None
        gc.enable()
        try:
            pause(thread_time() - began)
        except Interruption:
            # Python swallows what is raised in a finaliser, and the work then goes on.
            self._enter(pause, None)
            raise
        self._enter(pause, thread_time())


def _is_importing(frame: FrameType | None) -> bool:
    """An import's lock keeps out only other threads, so other work would get half a module."""
    while frame and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    return frame is not None


def _report_all_but_interruptions(unraisable: "sys.UnraisableHookArgs") -> None:
    if not isinstance(unraisable.exc_value, Interruption):
        sys.__unraisablehook__(unraisable)
