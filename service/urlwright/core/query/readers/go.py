"""Go 1.19's `URL.Query()`, which silently drops a pair with a `;` or a stray `%`."""

from urlwright.core.query.readers import whatwg
from urlwright.core.syntax.escapes import STRAY_PERCENT


def read(query: str) -> dict[str, list[str]]:
    pieces = query.split("&")
    return whatwg.read(
        "&".join(piece for piece in pieces if ";" not in piece and not STRAY_PERCENT.search(piece))
    )
