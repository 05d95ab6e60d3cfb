"""Finding the password, or the token that stands for a username, in any URL inside a text."""

import re
from collections.abc import Iterator

from urlwright.core.syntax import passwords
from urlwright.core.syntax.escapes import PARAMETER_NAME
from urlwright.core.syntax.layout import HOSTLESS_SCHEMES, split
from urlwright.core.syntax.spans import Span

_OPENING = re.compile(r"(?i)(\bhttps?:[/\\]*)|//|\\\\")
_NEXT_URL = re.compile("(?i)(?<=[:=])//|(?<=[=/])https?:")
# In `https://app.example&hint=ann@example.com` or `db:1433;user=sa@srv`, the `@` is a value's.
_HOST_THEN_PARAMETER = re.compile(rf"[\w.-]+(?::[0-9]+)?[&;]{PARAMETER_NAME}=")
_BARE_CREDENTIALS = re.compile(r"(?:(?i:sips?):)?([^\s:/?#]*):(?![/\\]{2})")
_ORACLE_CREDENTIALS = re.compile(r"(?i)jdbc:oracle:\w+:[^/@:]+/(.+)@")


def credential_spans(text: str, is_whole_url: bool) -> Iterator[Span]:
    """Look behind every `//`, since a URL may sit unescaped inside another or inside prose."""
    if is_whole_url:
        yield from _without_slashes(text)
    position, last_at = 0, text.rindex("@")
    while opening := _OPENING.search(text, position, last_at):
        start = opening.end()
        next_url = _NEXT_URL.search(text, start)
        end = next_url.start() if next_url else len(text)
        # The first authority may hold anything in its password. Later ones end at the next URL.
        rest = text[start:] if position == 0 else text[start:end]
        web = opening[1] is not None
        is_own_authority = is_whole_url and web and opening.start() == 0
        if "@" in rest and (is_own_authority or not _HOST_THEN_PARAMETER.match(rest)):
            yield from _in_userinfo(rest, start, web)
        position = end


def _without_slashes(text: str) -> Iterator[Span]:
    if oracle := _ORACLE_CREDENTIALS.match(text):
        yield oracle.span(1)
    elif user := _BARE_CREDENTIALS.match(text):
        # `ann:hunter2@example.com` parses, with `ann` for its scheme.
        is_scheme = user[1].lower() in HOSTLESS_SCHEMES or "://" in text.partition("@")[0]
        if not is_scheme:
            yield from _in_userinfo(text[user.start(1) :], user.start(1), web=False)


def _in_userinfo(rest: str, offset: int, web: bool) -> Iterator[Span]:
    """Find the secret in text that starts at an authority."""
    prefix = "http://" if web else "any://"
    # A backslash ends the authority for browsers but not for other parsers: take the longer.
    text = prefix + rest.replace("\\", "_")
    layout = split(text)
    end = passwords.userinfo_end(text, layout) or (layout.userinfo and layout.userinfo[1])
    if not end or not layout.authority:
        return
    start = layout.authority[0]
    username, _, password = text[start:end].partition(":")
    shift = offset - len(prefix)
    if password:
        yield end - len(password) + shift, end + shift
    elif username and web:
        yield start + shift, start + len(username) + shift
