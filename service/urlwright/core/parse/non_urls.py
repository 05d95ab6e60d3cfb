"""Texts that people hand over as URLs: a line of `.env`, a git remote, a Windows path."""

import re
from typing import NamedTuple

from urlwright.core.codec.percent import escape_component
from urlwright.core.syntax import hosts
from urlwright.core.syntax.layout import (
    HOSTLESS_SCHEMES,
    NO_PARTS,
    SCHEME,
    SPECIAL_SCHEMES,
    Layout,
    split,
    split_from_host,
    starts_at_host,
)
from urlwright.core.syntax.spans import Edit, cut
from urlwright.core.syntax.whitespace import PASTED

_OPENING_QUOTES, _CLOSING_QUOTES = "<\"'“‘「([`", ">\"'”’」)]`"
_SCHEMES = "|".join(sorted(SPECIAL_SCHEMES | HOSTLESS_SCHEMES))
_NAME = r"(?:(?:export|set) +)?-{0,2}[A-Za-z_][\w.-]*+"
_LABEL = rf"(?!(?i:{_SCHEMES}):){_NAME}(?: *+= *+|: ++(?=\S*?://))"
_OPENING = re.compile(rf"(?:({_LABEL})|[{re.escape(_OPENING_QUOTES)}]|[{PASTED}]++){{1,5}}")
_CLOSING = re.compile(rf"[{re.escape(_CLOSING_QUOTES)}][,;.]?\Z")
_NOT_A_COMMENT = re.compile("[@\"']")

_WINDOWS_PATH = re.compile(r"[A-Za-z]:(?:\\|/(?!/))|\\\\[\w.$-]+\\")
_SCP = re.compile(r"(?:([\w.+-]++)@)?([\w.-]++|\[[0-9A-Fa-f:]++\]):(?!//)([^@]+)")
_PORT = re.compile(r"[0-9]+(?:[/?#]|\Z)")
_EMAIL = re.compile(r"[\w.'+-]++@(?:[\w-]++\.)++[^\W\d]{2,}")
_HOSTS = re.compile(r"[\w.-]++:[0-9]{2,5}(?:, ?[\w.-]++:[0-9]{2,5})++")
# libpq's `host=db port=5432`, or .NET's `Server=db;User Id=app`.
_KEYWORDS = re.compile(r"[A-Za-z][\w ]*+=(?:tcp:)?[\w.,\\-]++(?: ++|; *+)[A-Za-z][\w ]*+=")
_BAD_SCHEME = re.compile(r"[^/?#:]*+:(?=//)")
_NOT_IN_A_HOST = re.compile(r"[=\"'(),;]")
# Real suffixes that, on a name of two labels with no path, far more often end a file's name.
_FILE_NAME = re.compile(r"(?!www\.)[\w-]+\.(?:md|py)(?:#|\Z)")
# In a file's path, `#`, `?` and `%` mean nothing.
_AS_A_PATH = str.maketrans({"\\": "/", **{it: escape_component(it) for it in ' "#%<>?'}})


class NonUrl(NamedTuple):
    # The variant of `missing-scheme` that says what it is.
    kind: str
    # What makes a URL of it. Empty when that cannot be known.
    edits: list[Edit]
    layout: Layout


def recognise(text: str) -> NonUrl | None:
    """Say what cleaned text is, if it is neither a URL nor one that only lacks its scheme."""
    return _wrapped(text) or _bare(text)


def host_first_layout(text: str) -> Layout | None:
    """Split `example.com/a`, `//cdn/a` or `web:8080`, but not `img/a.png` or `README.md`."""
    if not starts_at_host(text) or _FILE_NAME.match(text):
        return None
    layout = split_from_host(text)
    host = cut(text, layout.host)
    if text.startswith("//") or cut(text, layout.port):
        return layout
    return layout if not _NOT_IN_A_HOST.search(host) and hosts.looks_like_host(host) else None


def scheme_edit(text: str, scheme: str = "https") -> Edit:
    return Edit(0, 0, f"{scheme}:" if text.startswith("//") else f"{scheme}://")


def _bare(text: str) -> NonUrl | None:
    if _WINDOWS_PATH.match(text):
        opening = Edit(0, 0, "file:" if text.startswith("\\") else "file:///")
        return NonUrl("windows", [opening, _path_edit(text, 0)], NO_PARTS)
    if _HOSTS.fullmatch(text):
        return NonUrl("list", [], NO_PARTS)
    if _KEYWORDS.match(text):
        return NonUrl("keywords", [], NO_PARTS)
    if (scp := _SCP.fullmatch(text)) and _is_a_remote(*scp.groups()):
        colon = Edit(scp.end(2), scp.start(3), "" if scp[3].startswith("/") else "/")
        edits = [Edit(0, 0, "ssh://"), colon, _path_edit(text, scp.start(3))]
        userinfo = scp.span(1) if scp[1] else None
        return NonUrl("git", edits, NO_PARTS._replace(userinfo=userinfo, host=scp.span(2)))
    if _EMAIL.fullmatch(text):
        at = text.index("@")
        layout = NO_PARTS._replace(userinfo=(0, at), host=(at + 1, len(text)))
        return NonUrl("email", [Edit(0, 0, "mailto:")], layout)
    if (bad := _BAD_SCHEME.match(text)) and not SCHEME.match(text):
        return NonUrl("malformed", [], split(text[bad.end() :]).shifted(bad.end()))
    return None


def _is_a_remote(user: str | None, host: str, path: str) -> bool:
    """Tell `git@host:team/app` from `ann@host:8080/app`, `ann@host:password` and `urn:a.git`."""
    if user is None:
        return path.endswith(".git") and not _PORT.match(path) and hosts.looks_like_host(host)
    return user == "git" or (("/" in path or path.endswith(".git")) and not _PORT.match(path))


def _path_edit(text: str, start: int) -> Edit:
    return Edit(start, len(text), text[start:].translate(_AS_A_PATH))


def _wrapped(text: str) -> NonUrl | None:
    """Find a URL behind `NAME=`, quotes or invisible characters."""
    opening = _OPENING.match(text)
    if not opening:
        return None
    start, is_labelled = opening.end(), opening[1] is not None
    quotes = sum(map(opening[0].count, _OPENING_QUOTES))
    inner = _without_closing(text[start:], quotes, is_labelled)
    if bare := _bare(inner):
        _, edits, layout = bare
    elif _has_a_scheme(inner):
        edits, layout = [], split(inner)
    elif (quotes or is_labelled) and (from_host := host_first_layout(inner)):
        edits, layout = [scheme_edit(inner)], from_host
    else:
        return None
    if bare and not (edits and (quotes or is_labelled)):
        return NonUrl(bare.kind, [], layout.shifted(start))
    kind = "assignment" if is_labelled else "quoted" if quotes else "hidden"
    moved = [Edit(start + it.start, start + it.end, it.replacement) for it in edits]
    closing = [] if kind == "hidden" else [Edit(start + len(inner), len(text), "")]
    return NonUrl(kind, [Edit(0, start, ""), *moved, *closing], layout.shifted(start))


def _has_a_scheme(text: str) -> bool:
    named = SCHEME.match(text)
    if named is None:
        return False
    return text.startswith("/", named.end()) or named[1].lower() in HOSTLESS_SCHEMES


def _without_closing(text: str, quotes: int, may_have_comment: bool) -> str:
    before, hash_sign, comment = text.rpartition(" #")
    if may_have_comment and hash_sign and not _NOT_A_COMMENT.search(comment):
        text = before
    for _ in range(quotes):
        text = text.rstrip(PASTED)
        if closing := _CLOSING.search(text, max(len(text) - 2, 0)):
            text = text[: closing.start()]
    return text.rstrip(PASTED)
