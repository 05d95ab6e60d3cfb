"""OAuth's rule for redirect URIs: byte for byte, but for RFC 8252's loopback port."""

import re
from collections.abc import Callable, Sequence

from urlwright.core.codec.percent import unescape
from urlwright.core.guards.allow_list import bad_entry, parse_entry, refuse_long_entries
from urlwright.core.parse.url import Url
from urlwright.core.secrets.redaction import redact
from urlwright.core.syntax.escapes import STRAY_PERCENT
from urlwright.core.syntax.findings import quotable
from urlwright.core.syntax.layout import DANGEROUS_SCHEMES, SPECIAL_SCHEMES, is_host_and_port
from urlwright.core.syntax.wording import Cause

_LOOPBACK_PORT = re.compile(r"^(http://(?:127\.0\.0\.1|\[::1\])):[0-9]{1,5}(?=[/?]|\Z)")
_NOT_IN_AN_ENTRY = re.compile(rf'[^!-~]|["<>\\^`{{|}}]|{STRAY_PERCENT.pattern}')

# For each kind of near miss, a view of a URL that is blind to just that difference.
_BLIND_SPOTS: dict[str, Callable[[str], str]] = {
    "whitespace": str.strip,
    "case": str.lower,
    "slash": lambda text: re.sub(r"/(?=\?|\Z)", "", text, count=1),
    "fragment": lambda text: text.partition("#")[0],
    "query": lambda text: text.partition("?")[0],
    "scheme": lambda text: text.partition(":")[2],
    "port": lambda text: re.sub(r"^([^/]*//[^/?]*?):[0-9]*(?=[/?]|\Z)", r"\1", text),
    "www": lambda text: text.replace("://www.", "://", 1),
    "escapes": unescape,
    "loopback": lambda text: re.sub(r"^http://(?:localhost|127\.0\.0\.1|\[::1\])[:0-9]*", "", text),
    "path": lambda text: "/".join(text.split("/", 3)[:3]),
}


def is_apps_own(url: Url) -> bool:
    return url.scheme not in SPECIAL_SCHEMES and url.scheme not in DANGEROUS_SCHEMES


class ExactList:
    def __init__(self, entries: Sequence[str]) -> None:
        refuse_long_entries(entries)
        for index, entry in enumerate(entries):
            _validate(entry, index)
        self._entries = entries

    def mismatch(self, text: str) -> Cause | None:
        """Return None when `text` is allowed, and otherwise how it differs from an entry."""
        wanted = _any_loopback_port(text)
        entries = [_any_loopback_port(entry) for entry in self._entries]
        if wanted in entries:
            return None
        for difference, view in _BLIND_SPOTS.items():
            seen = view(wanted)
            for index, entry in enumerate(entries):
                if view(entry) == seen:
                    params = {
                        "index": index,
                        "entry": quotable(redact(self._entries[index])),
                        "difference": Cause(f"difference.{difference}"),
                    }
                    return Cause("not-allowed.near-miss", params)
        return Cause("not-allowed.exact")


def _any_loopback_port(text: str) -> str:
    return _LOOPBACK_PORT.sub(r"\1", text)


def _validate(entry: str, index: int) -> None:
    if "*" in entry:
        raise bad_entry(entry, index, "exact-wildcard")
    if _NOT_IN_AN_ENTRY.search(entry):
        raise bad_entry(entry, index, "not-ascii")
    if is_host_and_port(entry):
        raise bad_entry(entry, index, Cause("missing-scheme.port"))
    url = parse_entry(entry, entry, index)
    if not url.is_web and not is_apps_own(url):
        raise bad_entry(entry, index, "exact-scheme")
