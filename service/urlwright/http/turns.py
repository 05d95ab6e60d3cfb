"""Sharing a worker, so that a large request neither holds up small ones nor drowns in its peers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import ParamSpec, TypeVar

import gevent
from gevent.lock import Semaphore

from urlwright.core.syntax.findings import RefusalError

_Params = ParamSpec("_Params")
_Result = TypeVar("_Result")

# Work on fewer bytes or characters than this is over in a moment.
LARGE = 16 * 1024
BODY_SECONDS = 10
QUEUE_SECONDS = 15
REQUEST_SECONDS = 30

_SLICE_SECONDS = 0.004
# A timer that has already expired, so the loop polls its sockets once and comes straight back.
# `sleep(0)` would skip the poll, and `idle()` would starve a batch on a busy worker.
_ONE_POLL = 1e-9
# More would share the processor so evenly that all of them missed their deadline.
_lanes = Semaphore(3)


class DeadlineError(ConnectionResetError):
    """A request is out of time. Once its answer has begun, gunicorn takes this for a hang-up."""


@contextmanager
def lane() -> Iterator[None]:
    """Wait until fewer large requests are running."""
    if not _lanes.acquire(timeout=QUEUE_SECONDS):
        raise RefusalError("unavailable")
    try:
        yield
    finally:
        _lanes.release()


def give_way() -> None:
    gevent.sleep(_ONE_POLL)


def in_slices(items: Iterable[_Result]) -> Iterator[_Result]:
    """Yield the items, and let the worker's other requests run every few milliseconds."""
    pause_at = 0.0
    for item in items:
        if perf_counter() > pause_at:
            give_way()
            pause_at = perf_counter() + _SLICE_SECONDS
        yield item


def aside(work: Callable[_Params, _Result], *args: _Params.args, **kw: _Params.kwargs) -> _Result:
    """Run pure work that cannot be sliced in a thread, which the interpreter itself interrupts."""

    def attempt() -> _Result | Exception:
        try:
            return work(*args, **kw)
        except Exception as error:
            # gevent would print its message, which may quote the caller.
            return error

    outcome = gevent.get_hub().threadpool.apply(attempt)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
