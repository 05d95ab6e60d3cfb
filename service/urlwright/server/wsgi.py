"""WSGI's two ends: a request's environment, and its answer's head."""

import sys
from collections.abc import Iterable
from email.utils import formatdate
from functools import lru_cache
from time import time
from typing import Any, NamedTuple
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

Headers = list[tuple[str, str]]

_CONSTANT = {
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
    "wsgi.input_terminated": True,
    "SCRIPT_NAME": "",
    # No answer names its own host.
    "SERVER_NAME": "localhost",
    "SERVER_PORT": "80",
}
_UNPREFIXED = {"CONTENT-TYPE": "CONTENT_TYPE", "CONTENT-LENGTH": "CONTENT_LENGTH"}


class RequestHead(NamedTuple):
    method: str
    path: str
    query: str
    version: tuple[int, int]
    # With their names in capitals.
    headers: Headers


def environ_of(head: RequestHead, peer: Any) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        **_CONSTANT,
        "REQUEST_METHOD": head.method,
        "PATH_INFO": unquote(head.path, "latin-1"),
        "QUERY_STRING": head.query,
        "SERVER_PROTOCOL": "HTTP/1.1" if head.version >= (1, 1) else "HTTP/1.0",
        "REMOTE_ADDR": peer[0] if isinstance(peer, tuple) else "",
    }
    for name, value in head.headers:
        key = _UNPREFIXED.get(name) or "HTTP_" + name.replace("-", "_")
        environ[key] = f"{environ[key]},{value}" if key in environ else value
    return environ


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


def answer_head(
    status: str, headers: Iterable[tuple[str, object]], keep_alive: int | None
) -> bytes:
    """With no `keep_alive`, the connection closes. Werkzeug has refused line breaks in values."""
    lines = "".join([f"{name}: {value}\r\n" for name, value in headers])
    connection = f"keep-alive\r\nKeep-Alive: timeout={keep_alive}" if keep_alive else "close"
    head = f"HTTP/1.1 {status}\r\nDate: {_date(int(time()))}\r\nConnection: {connection}\r\n"
    return f"{head}{lines}\r\n".encode("latin-1")
