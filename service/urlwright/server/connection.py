"""Reading from and writing to a caller who may be slow, or gone."""

import math
from contextlib import suppress
from socket import SHUT_WR, socket
from time import monotonic
from typing import Any

import gevent
from gunicorn.http import errors

from urlwright.core.syntax.findings import RefusalError
from urlwright.http.turns import BODY_SECONDS

_LINGER_SECONDS = 2
_MOST_DRAINED = 64 * 1024
_SMALL_WRITE = 64 * 1024


class TimedBody:
    """A request body that must arrive in time. The stock worker would wait for ever."""

    def __init__(self, request: Any) -> None:
        self._request = request
        self._body = request.body
        self._deadline = monotonic() + BODY_SECONDS
        # To keep the connection, gunicorn would drain what we leave unread, however long it is.
        is_long = getattr(self._body.reader, "length", math.inf) > _MOST_DRAINED
        # Only a close that we asked for is ours to take back.
        self._closes_until_read = is_long and not request.must_close
        if self._closes_until_read:
            request.force_close()

    def read(self, size: int) -> bytes:
        try:
            if (seconds_left := self._deadline - monotonic()) <= 0:
                raise TimeoutError
            with gevent.Timeout(seconds_left, TimeoutError):
                data: bytes = self._body.read(size)
        except (OSError, errors.ParseException) as error:
            # Where the next request would start is now unknown.
            self._request.force_close()
            if isinstance(error, TimeoutError):
                raise RefusalError("request-timeout", seconds=BODY_SECONDS) from None
            if isinstance(error, errors.NoMoreData | ConnectionError):
                raise RefusalError("invalid-json.cut-off") from None
            raise RefusalError("bad-request.chunk") from None
        is_read = not data or getattr(self._body.reader, "length", None) == 0
        if is_read and self._closes_until_read:
            self._request.must_close = False
        return data


class HeldSocket:
    """Sends a small answer's head and body together. gunicorn would spend a packet on each."""

    def __init__(self, client: socket) -> None:
        self._client = client
        self._held = b""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)

    def sendall(self, data: bytes) -> None:
        if len(self._held) + len(data) <= _SMALL_WRITE:
            self._held += data
        else:
            self.flush()
            self._client.sendall(data)

    def flush(self) -> None:
        held, self._held = self._held, b""
        if held:
            self._client.sendall(held)


def linger(client: socket) -> None:
    """Read what is still on its way, since closing over it would reset our answer away."""
    with suppress(OSError), gevent.Timeout(_LINGER_SECONDS, TimeoutError):
        client.shutdown(SHUT_WR)
        while client.recv(_SMALL_WRITE):
            gevent.sleep(0)
