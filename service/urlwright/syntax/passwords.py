"""Finding a password whose unescaped `#`, `/` or `?` ended the authority early.

`postgres://app:1234#x@db/main` parses, as host `app` and port 1234. So does
`https://example.com:8443/users/@ann`, which is fine. Telling them apart takes judgement: the
less the apparent host and port look like real ones, the more readily a later `@` is believed.
"""

import re

from urlwright.syntax.layout import SPECIAL_SCHEMES, Layout
from urlwright.syntax.spans import cut

_AT_HOST = re.compile(r"@(?=(\[[0-9A-Fa-f:.]+\]|[\w.-]*)(?::[0-9]+)?(?:[/?#,;]|\Z))")
_OPENS_PARAMETER = re.compile(r"[?#&;][\w.%\[\]-]+=")
_DOTTED_HOST = re.compile(r"(?:[\w-]+\.)+[^\W\d][\w-]+\.?|(?:[0-9]+\.){3}[0-9]+|\[.*\]|localhost")
_ANY_HOST = re.compile(r"[\w.%-]+|\[[0-9A-Fa-f:.]+\]")
_PORT = re.compile("[0-9]{1,5}")


def userinfo_end(text: str, layout: Layout) -> int | None:
    """Return where the `@` that the writer meant stands, if it is past the authority."""
    authority = layout.authority
    if authority is None or text.find("@", authority[1]) < 0:
        return None
    if layout.port is None and ":" not in cut(text, layout.userinfo):
        return None
    start = authority[1]
    candidate = _AT_HOST.search(text, start)
    if _is_broken(text, layout):
        at = candidate.start() if candidate else text.rindex("@")
    elif candidate and _reads_as_password(text, layout, text[start : candidate.start()], candidate):
        at = candidate.start()
    else:
        return None
    # A password may hold several; the last one before any parameter closes it.
    parameter = _OPENS_PARAMETER.search(text, at)
    for later in _AT_HOST.finditer(text, at + 1):
        if parameter and later.start() > parameter.start():
            break
        at = later.start()
    return at


def _is_broken(text: str, layout: Layout) -> bool:
    host, port = cut(text, layout.host), cut(text, layout.port)
    if not _ANY_HOST.fullmatch(host):
        return True
    if layout.port is None:
        return False
    if _DOTTED_HOST.fullmatch(host.lower()):
        return bool(port) and not port.isdigit()
    return not _PORT.fullmatch(port) or int(port) > 65_535


def _reads_as_password(text: str, layout: Layout, between: str, at_host: re.Match[str]) -> bool:
    special = cut(text, layout.scheme).lower() in SPECIAL_SCHEMES
    convincing = _DOTTED_HOST.fullmatch(cut(text, layout.host).lower())
    if _OPENS_PARAMETER.search(between) or (convincing and special):
        return False
    if not between.startswith("/"):
        return True
    if convincing:
        return False
    if not special:
        return True
    # What is left is `http://web:8080/…@…`: a service name and a path, or a numeric password.
    if layout.port and (between.endswith("/") or between.count("/") > 1):
        return False
    return bool(_DOTTED_HOST.fullmatch(at_host[1].lower()))
