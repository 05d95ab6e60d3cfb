"""Two parts of Flask, cut down to what an operation needs. They are a tenth of a request's cost."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from werkzeug.routing import MapAdapter


class PathRoutedFlask(Flask):
    """Routes by path and method alone. We build no URLs, so the Host header goes unread."""

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


class FinishedJson(Response):
    """A 200 that nothing will edit, so it skips building Werkzeug's header objects."""

    def __init__(self, pieces: list[bytes], language: str) -> None:
        self._pieces = pieces
        self._language = language

    def __call__(self, _: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        headers = [
            ("Content-Type", "application/json"),
            ("Content-Length", str(sum(map(len, self._pieces)))),
            ("Content-Language", self._language),
        ]
        start_response("200 OK", headers)
        return self._pieces
