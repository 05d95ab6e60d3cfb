"""The application with a request id, a log line and metrics around every request."""

from collections.abc import Callable, Iterable, Mapping
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from urlwright.core.syntax import data
from urlwright.http import openapi
from urlwright.http.app import BATCH_SIZE, FAULT, PROBLEM_CODE, create_app
from urlwright.server import logs, metrics

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
# The label of every path that is no route of ours, since a path is the caller's text.
OTHER = "other"


class ObservedApp:
    def __init__(self) -> None:
        self._app = create_app()
        self._app.add_url_rule("/metrics", view_func=metrics.summed_over_workers)
        self._routes = {rule.rule for rule in self._app.url_map.iter_rules() if not rule.arguments}
        # Built before the workers fork, so that no request waits for them.
        data.warm()
        openapi.contract_yaml()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        request_id = logs.request_id(environ.get("HTTP_X_REQUEST_ID", ""))

        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Callable[..., object]:
            path = "/" + environ["PATH_INFO"].lstrip("/")
            route = path if path in self._routes else OTHER
            report(request_id, route, int(status[:3]), perf_counter() - started, environ)
            return start_response(status, [*headers, ("X-Request-ID", request_id)], *rest)

        return self._app.wsgi_app(environ, start)


def report(
    request_id: str, route: str, status: int, seconds: float, notes: Mapping[str, Any]
) -> None:
    method, inputs = notes.get("REQUEST_METHOD"), notes.get(BATCH_SIZE)
    metrics.record(route, status, seconds, inputs)
    line = {
        "request_id": request_id,
        "method": method if method in _METHODS else OTHER,
        "route": route,
        "status": status,
        "duration_ms": round(seconds * 1000, 3),
        "code": notes.get(PROBLEM_CODE),
        "inputs": inputs,
    }
    logs.write(line, notes.get(FAULT))
