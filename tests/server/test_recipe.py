"""docs/examples/safe_fetch.py, against a loopback server of the test's own."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from docs.examples.safe_fetch import fetch

LOOPBACK = ["127.0.0.1/32"]


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.headers["Host"].partition(":")[0], self.path))
        away = f"http://other.example:{self.server.server_port}/page"
        location = {"/moved": "page?a=1", "/away": away}.get(self.path)
        self.send_response(302 if location else 200)
        self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(b"hello")

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with HTTPServer(("127.0.0.1", 0), Site) as server:
        server.seen = []
        server.url = f"http://site.example:{server.server_port}"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def resolve(host, _):
    """Stands in for the DNS. Every name leads to the test's own server."""
    return [(None, None, None, "", ("127.0.0.1", 0))]


def test_it_connects_to_the_returned_address_and_follows_a_redirect(service, site):
    assert fetch(service.url, f"{site.url}/moved", resolve, allow_networks=LOOPBACK) == b"hello"
    assert site.seen == [("site.example", "/moved"), ("site.example", "/page?a=1")]


def test_it_never_connects_to_an_address_that_is_not_let_in(service, site):
    with pytest.raises(PermissionError, match="not a public address"):
        fetch(service.url, f"{site.url}/page", resolve)
    assert site.seen == []


def test_it_asks_again_at_each_redirect(service, site):
    with pytest.raises(PermissionError, match="No entry of allow"):
        fetch(service.url, f"{site.url}/away", resolve, allow_networks=LOOPBACK, allow=[site.url])
    assert site.seen == [("site.example", "/away")]
