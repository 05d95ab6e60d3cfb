"""Accepting connections, and keeping the idle ones for little more than their sockets."""

import resource
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress
from socket import socket
from time import monotonic
from typing import Any

import gevent

from urlwright.server.connection import Connection

MOST_CONNECTIONS = 16_000
_SPARE_FILES = 64
# A new greenlet maps a stack of its own, which adds a sixth to the cost of a small request.
_SPARE_GREENLETS = 32
_READABLE = 1
# At a stop, a connection in steady use is told to close by its next answer, and loses nothing.
_STOP_IDLE_SECONDS = 1
# One that has had no answer is probably about to ask, and no client retries on a new connection.
_STOP_UNUSED_SECONDS = 3


def _raise_file_limit() -> int:
    """Return how many connections the limit on open files then leaves room for."""
    wanted = 2 * MOST_CONNECTIONS
    soft, hard = (
        wanted if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < min(wanted, hard):
        with suppress(OSError, ValueError):
            ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard), ceiling))
            soft = min(wanted, hard)
    return min(soft - _SPARE_FILES, MOST_CONNECTIONS)


class Connections:
    """`serve` answers what has arrived on a connection, and says whether to keep it."""

    def __init__(
        self, listeners: Iterable[socket], serve: Callable[[Connection], bool], is_alone: bool
    ) -> None:
        self._serve = serve
        self._most = _raise_file_limit()
        # Workers that take one connection at a time share a burst evenly.
        self._accepts_at_once = 100 if is_alone else 1
        self._hub: Any = gevent.get_hub()
        self._loop = self._hub.loop
        self._spare_greenlets: list[Any] = []
        self._listeners: dict[socket, Any] = {
            it: self._loop.io(it.fileno(), _READABLE) for it in listeners
        }
        self._watchers: dict[Connection, Any] = {}
        # Since when, the longest idle first.
        self._idle: OrderedDict[Connection, float] = OrderedDict()

    def __len__(self) -> int:
        return len(self._watchers)

    def listen(self) -> None:
        """Start to accept, or start again after a lack of room."""
        for listener, watcher in self._listeners.items():
            if not watcher.active:
                listener.setblocking(False)
                watcher.start(self._accept, listener)

    def stop_listening(self) -> None:
        for listener, watcher in self._listeners.items():
            watcher.stop()
            listener.close()

    def _accept(self, listener: socket) -> None:
        for _ in range(self._accepts_at_once):
            if len(self) >= self._most and not self._make_room():
                self._listeners[listener].stop()
                return
            try:
                connection = Connection(*listener.accept())
            except (BlockingIOError, ConnectionError):
                return
            except OSError:
                self._listeners[listener].stop()
                return
            self._watchers[connection] = self._loop.io(connection.socket.fileno(), _READABLE)
            self._park(connection)

    def _make_room(self) -> bool:
        longest = next(iter(self._idle), None)
        return longest is not None and self._close_if_silent(longest)

    def _park(self, connection: Connection) -> None:
        self._idle[connection] = monotonic()
        self._watchers[connection].start(self._wake, connection)

    def _wake(self, connection: Connection) -> None:
        del self._idle[connection]
        self._watchers[connection].stop()
        # The loop runs callbacks for a few milliseconds at a time, so a burst starves nobody.
        self._loop.run_callback(self._hand_over, connection)

    def _hand_over(self, connection: Connection) -> None:
        if self._spare_greenlets:
            self._spare_greenlets.pop().switch(connection)
        else:
            gevent.spawn_raw(self._attend, connection)

    def _attend(self, connection: Connection) -> None:
        while True:
            is_kept = False
            try:
                is_kept = self._serve(connection)
            finally:
                (self._park if is_kept else self._close)(connection)
            if len(self._spare_greenlets) >= _SPARE_GREENLETS:
                return
            self._spare_greenlets.append(gevent.getcurrent())
            connection = self._hub.switch()

    def _close(self, connection: Connection) -> None:
        self._idle.pop(connection, None)
        watcher = self._watchers.pop(connection)
        watcher.stop()
        watcher.close()
        connection.socket.close()

    def _close_if_silent(self, connection: Connection) -> bool:
        """A request may have arrived since the loop last looked."""
        is_silent = not connection.events()
        (self._close if is_silent else self._wake)(connection)
        return is_silent

    def close_idle(self, seconds: float) -> None:
        now = monotonic()
        while self._idle and now - self._idle[longest := next(iter(self._idle))] > seconds:
            self._close_if_silent(longest)

    def close_idle_for_stop(self, seconds_into_stop: float) -> None:
        now = monotonic()
        for connection, since in list(self._idle.items()):
            if (
                now - since > _STOP_IDLE_SECONDS
                if connection.has_been_answered
                else seconds_into_stop > _STOP_UNUSED_SECONDS
            ):
                self._close_if_silent(connection)
