"""Everything a caller may want to know about a parsed URL."""

from typing import TypedDict

from urlwright.codec.percent import unescape, unescape_each
from urlwright.parse.pairs import read_pairs
from urlwright.parse.parser import ABSOLUTE
from urlwright.parse.url import Url
from urlwright.syntax import hosts


class NamedValue(TypedDict):
    name: str
    value: str | None


class Parts(TypedDict):
    href: str
    origin: str | None
    scheme: str
    username: str | None
    password: str | None
    host: str | None
    host_type: str | None
    unicode_host: str | None
    public_suffix: str | None
    registrable_domain: str | None
    port: int | None
    path: str
    segments: list[str]
    query: str | None
    params: list[NamedValue]
    fragment: str | None


def parts_of(url: Url) -> Parts:
    scheme, userinfo, host, port, path, query, fragment = url
    username, _, password = (userinfo or "").partition(":")
    host_type = url.host_type
    domain = host if host_type == "domain" else None
    suffix, registrable = hosts.site_of(domain) if domain else (None, None)
    if host is None and path.startswith("/.//"):
        # The serialiser's `/.` only keeps such a path from being read as a host.
        path = path[2:]
    segments = path.split("/")[1:] if path.startswith("/") else []
    return {
        "href": url.href,
        "origin": _origin(url),
        "scheme": scheme,
        "username": unescape(username) if username else None,
        "password": unescape(password) if password else None,
        "host": host,
        "host_type": host_type,
        "unicode_host": domain and hosts.to_unicode(domain),
        "public_suffix": suffix,
        "registrable_domain": registrable,
        "port": int(port) if port else None,
        "path": path,
        "segments": unescape_each(segments) if "%" in path else segments,
        "query": query,
        "params": [{"name": n, "value": v} for n, v in read_pairs(query)] if query else [],
        "fragment": fragment,
    }


def _origin(url: Url) -> str | None:
    if url.scheme != "blob":
        return url.tuple_origin
    creator = ABSOLUTE.try_parse(url.path)
    return creator.tuple_origin if creator and creator.is_web else None
