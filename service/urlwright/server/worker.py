"""gunicorn's gevent worker, with deadlines, fair turns, and its own errors as problems."""

import errno
from contextlib import suppress
from http import HTTPStatus
from socket import SHUT_WR, socket
from time import monotonic
from typing import Any

import gevent
import orjson
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from urlwright.api import problems
from urlwright.api.app import FAULT, PROBLEM_CODE
from urlwright.api.problems import ProblemError
from urlwright.api.wording import ENGLISH
from urlwright.server import logs
from urlwright.server.observed import OTHER, report

_BODY_SECONDS = 10
_REQUEST_SECONDS = 30
_LINGER_SECONDS = 2


class _TimedBody:
    """A request body that must arrive in time. The stock worker would wait for ever."""

    def __init__(self, request: Any) -> None:
        self._request = request
        self._body = request.body
        self._deadline = monotonic() + _BODY_SECONDS

    def read(self, size: int) -> bytes:
        try:
            with gevent.Timeout(max(self._deadline - monotonic(), 0), TimeoutError):
                data: bytes = self._body.read(size)
                return data
        except (OSError, errors.ParseException) as error:
            # Where the next request would start is now unknown.
            self._request.force_close()
            if isinstance(error, TimeoutError):
                raise ProblemError("request-timeout", seconds=_BODY_SECONDS) from None
            if isinstance(error, errors.NoMoreData | ConnectionError):
                raise ProblemError("invalid-json.cut-off") from None
            raise ProblemError("bad-request.chunk") from None


class Worker(GeventWorker):  # type: ignore[misc]
    def handle_request(self, listener_name: object, req: Any, sock: socket, addr: object) -> None:
        body, req.body = req.body, _TimedBody(req)
        try:
            # gunicorn closes the connection quietly on this error, as if the caller had left.
            with gevent.Timeout(_REQUEST_SECONDS, ConnectionResetError(errno.ECONNRESET, "late")):
                super().handle_request(listener_name, req, sock, addr)
        except StopIteration:
            _linger(sock)
            raise
        finally:
            req.body = body
        # A busy keep-alive connection would otherwise never give up its turn.
        gevent.sleep(0)

    def handle_error(self, req: object, client: socket, addr: object, exc: BaseException) -> None:
        """Answer broken HTTP. The stock answer is HTML, and its log line quotes the request."""
        problem = ProblemError(_problem_key(exc))
        document = problems.document(problem, ENGLISH)
        status, body = HTTPStatus(document["status"]), orjson.dumps(document)
        request_id = logs.request_id("")
        fault = exc if status == HTTPStatus.INTERNAL_SERVER_ERROR else None
        report(request_id, OTHER, status.value, 0, {PROBLEM_CODE: document["code"], FAULT: fault})
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: {problems.MEDIA_TYPE}\r\n"
            f"Content-Length: {len(body)}\r\nX-Request-ID: {request_id}\r\n"
            "Connection: close\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)
        _linger(client)


def _problem_key(error: BaseException) -> str:
    if isinstance(error, errors.LimitRequestLine):
        return "uri-too-long"
    if isinstance(error, errors.LimitRequestHeaders):
        return "headers-too-large"
    return "bad-request" if isinstance(error, errors.ParseException) else "internal-error"


def _linger(client: socket) -> None:
    """Read what is still on its way, since closing over it would reset our answer away."""
    with suppress(OSError), gevent.Timeout(_LINGER_SECONDS, TimeoutError):
        client.shutdown(SHUT_WR)
        while client.recv(64 * 1024):
            gevent.sleep(0)
