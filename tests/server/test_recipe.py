"""docs/examples/safe_fetch.py, against a loopback server of the test's own."""

import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from docs.examples import safe_fetch

LOOPBACK = ["127.0.0.1/32"]


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.headers["Host"].partition(":")[0], self.path))
        away = f"//other.example:{self.server.server_port}/page"
        raw = "/頁".encode().decode("latin-1")
        moves = {"/moved": "page?a=1", "/away": away, "/loop": "/loop", "/raw": raw}
        location = moves.get(self.path)
        body = b"x" * (safe_fetch.MOST_BYTES + 1) if self.path == "/large" else b"hello"
        self.send_response(302 if location else 200)
        self.send_header("Location", location)
        self.send_header("Content-Length", len(body) + (self.path == "/cut"))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with HTTPServer(("127.0.0.1", 0), Site) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.seen = []
        server.url = f"{'https' if tls else 'http'}://site.example:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


class Recipe:
    """What a safe fetch must do in any language. A subclass brings the fixture `fetch`."""

    @pytest.fixture
    def site(self):
        with serving() as server:
            yield server

    @pytest.fixture
    def secure_site(self, tmp_path, monkeypatch):
        key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
        request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split()
        request += "-subj /CN=site.example -addext subjectAltName=DNS:site.example".split()
        subprocess.run([*request, "-keyout", key, "-out", certificate], check=True)
        for variable in ("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"):
            monkeypatch.setenv(variable, str(certificate))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        with serving(tls) as server:
            yield server

    def test_it_connects_to_the_returned_address_and_follows_a_redirect(self, fetch, site):
        assert fetch(f"{site.url}/moved", allow_networks=LOOPBACK) == b"hello"
        assert site.seen == [("site.example", "/moved"), ("site.example", "/page?a=1")]

    def test_it_never_connects_to_an_address_that_is_not_let_in(self, fetch, site):
        with pytest.raises(OSError, match="not a public address"):
            fetch(f"{site.url}/page")
        assert site.seen == []

    def test_it_asks_again_at_each_redirect(self, fetch, site):
        with pytest.raises(OSError, match="No entry of allow"):
            fetch(f"{site.url}/away", allow_networks=LOOPBACK, allow=[site.url])
        assert site.seen == [("site.example", "/away")]

    def test_it_follows_a_location_in_raw_utf8(self, fetch, site):
        fetch(f"{site.url}/raw", allow_networks=LOOPBACK)
        assert site.seen[-1] == ("site.example", "/%E9%A0%81")

    @pytest.mark.parametrize(("path", "said"), [("/large", "too large"), ("/cut", "short|aborted")])
    def test_it_never_returns_part_of_an_answer(self, fetch, site, path, said):
        with pytest.raises(OSError, match=said):
            fetch(site.url + path, allow_networks=LOOPBACK)

    def test_it_gives_up_on_a_loop(self, fetch, site):
        with pytest.raises(OSError, match="too many redirects"):
            fetch(f"{site.url}/loop", allow_networks=LOOPBACK)
        assert len(site.seen) == 5

    def test_it_checks_each_certificate_against_the_name(self, fetch, secure_site):
        with pytest.raises(OSError, match=r"other\.example"):
            fetch(f"{secure_site.url}/away", allow_networks=LOOPBACK, https_only=True)
        assert secure_site.seen == [("site.example", "/away")]


def resolve(host, _):
    """Stands in for the DNS. Every name leads to the test's own server."""
    return [(None, None, None, "", ("127.0.0.1", 0))]


class TestInPython(Recipe):
    @pytest.fixture
    def fetch(self, service):
        return lambda url, **policy: safe_fetch.fetch(service.url, url, resolve, **policy)
