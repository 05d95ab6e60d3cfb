"""Finding the secrets in a text that was given as one URL, whether or not it parses."""

from urlwright.core.secrets.edges import reads_otherwise_in_a_log
from urlwright.core.secrets.scanning import BUILT_IN, Scanner
from urlwright.core.secrets.secret import Secret, merged, still_showing

__all__ = ["Secret", "find_secrets"]

_may_hold_secret = BUILT_IN.screen.lets_through


def find_secrets(text: str) -> list[Secret]:
    """Return the secrets that still show, in order and without overlaps."""
    if not _may_hold_secret(text) and "\\" not in text:
        return []
    # As one URL, a value runs past spaces and quotes. As a line of a log, it may hold more URLs.
    found = BUILT_IN.read(text)
    if reads_otherwise_in_a_log(text):
        found += Scanner().secrets(text)
    return list(still_showing(text, merged(found)))
