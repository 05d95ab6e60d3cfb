"""gunicorn's gevent worker, with deadlines, fair turns, and its own errors as problems."""

import errno
from contextlib import suppress
from http import HTTPStatus
from socket import socket
from typing import Any

import gevent
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from urlwright.core.syntax.findings import RefusalError
from urlwright.core.syntax.wording import ENGLISH
from urlwright.http import problems, turns
from urlwright.http.app import FAULT, PROBLEM_CODE
from urlwright.operations.frame.answers import to_json
from urlwright.server import logs, stop_signals
from urlwright.server.connection import HeldSocket, TimedBody, linger
from urlwright.server.observed import OTHER, report


class Worker(GeventWorker):  # type: ignore[misc]
    def init_signals(self) -> None:
        super().init_signals()
        stop_signals.release()

    def handle_request(self, listener_name: object, req: Any, sock: socket, addr: object) -> None:
        answer = HeldSocket(sock)
        body, req.body = req.body, TimedBody(req)
        late = turns.DeadlineError(errno.ECONNRESET, "out of time")
        try:
            with gevent.Timeout(turns.REQUEST_SECONDS, late):
                try:
                    super().handle_request(listener_name, req, answer, addr)
                finally:
                    answer.flush()
        except StopIteration:
            linger(sock)
            raise
        finally:
            req.body = body
        # A busy keep-alive connection would otherwise never give up its turn.
        gevent.sleep(0)

    def handle_error(self, req: object, client: socket, addr: object, exc: BaseException) -> None:
        """Answer broken HTTP. The stock answer is HTML, and its log line quotes the request."""
        problem = problems.problem_of(RefusalError(_problem_key(exc)), ENGLISH)
        status, body = HTTPStatus(problem.status), to_json(problem)
        request_id = logs.request_id("")
        fault = exc if status == HTTPStatus.INTERNAL_SERVER_ERROR else None
        report(request_id, OTHER, status.value, 0, {PROBLEM_CODE: problem.code, FAULT: fault})
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: {problems.MEDIA_TYPE}\r\n"
            f"Content-Length: {len(body)}\r\nX-Request-ID: {request_id}\r\n"
            "Connection: close\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)
        linger(client)


def _problem_key(error: BaseException) -> str:
    if isinstance(error, errors.LimitRequestLine):
        return "uri-too-long"
    if isinstance(error, errors.LimitRequestHeaders):
        return "headers-too-large"
    return "bad-request" if isinstance(error, errors.ParseException) else "internal-error"
