"""Fetch a stranger's URL: resolve, ask, connect to the returned address, and ask again."""

import json
import socket
import ssl
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

MOST_BYTES = 10_000_000


def ask(service, **request):
    body, headers = json.dumps(request).encode(), {"Content-Type": "application/json"}
    with urlopen(Request(f"{service}/check/outbound", body, headers)) as response:
        return json.load(response)


def read(response):
    body = response.read(MOST_BYTES + 1)
    if len(body) > MOST_BYTES:
        raise OSError("the answer is too large")
    if response.length:
        raise OSError("the answer was cut short")
    return body


def fetch(service, url, resolve=socket.getaddrinfo, **policy):
    base = None
    for _ in range(5):
        verdict = ask(service, url=url, base=base, **policy)
        # Resolve only the host that the guard read. An internal name may be in allow_networks.
        if (verdict["reason"] or {}).get("code") in ("addresses-required", "internal-host"):
            addresses = [found[4][0] for found in resolve(verdict["host"].strip("[]"), None)]
            verdict = ask(service, url=url, base=base, addresses=addresses, **policy)
        if not verdict["allowed"]:
            raise PermissionError(verdict["reason"]["message"])

        target = urlsplit(verdict["url"])
        secure = target.scheme == "https"
        with closing((HTTPSConnection if secure else HTTPConnection)(target.netloc)) as http:
            # The socket goes to the approved address. The name serves only for Host and TLS.
            http.sock = socket.create_connection((verdict["addresses"][0], http.port), timeout=10)
            if secure:
                tls = ssl.create_default_context()
                http.sock = tls.wrap_socket(http.sock, server_hostname=target.hostname)
            http.request("GET", target.path + (f"?{target.query}" if target.query else ""))
            response = http.getresponse()
            location = response.getheader("Location")
            if response.status not in (301, 302, 303, 307, 308) or location is None:
                return read(response)
        # Headers arrive as Latin-1, but sites write a Location in UTF-8.
        url, base = location.encode("latin-1").decode(errors="replace"), verdict["url"]
    raise PermissionError("too many redirects")
