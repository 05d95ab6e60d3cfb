"""Adding raw values to a URL while every other byte stays as it was."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from urlwright.core.codec.percent import AFTER_HOST, Escaper, escape_component
from urlwright.core.parse.pairs import Pair
from urlwright.core.parse.parser import Parser
from urlwright.core.parse.query import Query
from urlwright.core.parse.url import Url
from urlwright.core.rewrite.signatures import signing_of
from urlwright.core.syntax import passwords
from urlwright.core.syntax.findings import Finding, RefusalError, capped, finding
from urlwright.core.syntax.layout import ANY_SLASH, SPECIAL_SCHEMES, Layout, is_host_and_port, split
from urlwright.core.syntax.spans import cut
from urlwright.core.syntax.whitespace import clean

_escape_fragment = Escaper(AFTER_HOST).escape
_ROOTED_PATH = re.compile(r"/(?![/\\])")
# What a base that is only a path stands for: a page on some site, with no place for a user.
_SOME_PAGE = Url("https", None, None, None, "/", None, None)


@dataclass(frozen=True)
class Additions:
    username: str | None = None
    password: str | None = None
    segments: Sequence[str] = ()
    remove_params: Sequence[str] = ()
    set_params: Sequence[Pair] = ()
    add_params: Sequence[Pair] = ()
    fragment: str | None = None


class BuiltUrl(NamedTuple):
    url: str
    findings: list[Finding]


def build_url(base: str, additions: Additions) -> BuiltUrl:
    text = clean(base).text
    layout = split(text)
    url = _parse_base(text, layout)
    findings = [] if text == base else [finding("stray-whitespace.base")]
    if passwords.userinfo_end(text, layout) is not None:
        findings.append(finding("unescaped-password.base"))

    head = _with_credentials(text[: layout.tail_start], layout, url, additions)
    old_path = cut(text, layout.path)
    path = _with_segments(old_path, url, additions.segments, findings)
    old_query = None if layout.query is None else cut(text, layout.query)
    query = _with_params(old_query, additions)
    fragment = None if layout.fragment is None else cut(text, layout.fragment)
    if additions.fragment is not None:
        fragment = _escape_fragment(additions.fragment)

    # No signature covers the fragment, which is never sent.
    edited = (head, path, query) != (text[: layout.tail_start], old_path, old_query)
    if edited and (signing := signing_of(Query.split(old_query), url.host)):
        findings.append(finding("signed-url.edited", severity="warning", scheme=signing.scheme))
    ending = ("" if query is None else f"?{query}") + ("" if fragment is None else f"#{fragment}")
    return BuiltUrl(head + path + ending, capped(findings))


def _parse_base(text: str, layout: Layout) -> Url:
    if _ROOTED_PATH.match(text):
        return _SOME_PAGE
    if layout.scheme is None or is_host_and_port(text):
        raise RefusalError("invalid-base.build")
    url = Parser(base=text).base
    assert url is not None
    return url


def _with_credentials(head: str, layout: Layout, url: Url, additions: Additions) -> str:
    if additions.username is None and additions.password is None:
        return head
    if not url.host or url.scheme == "file" or not layout.host or not layout.authority:
        raise RefusalError("invalid-base.no-host")
    username, _, password = cut(head, layout.userinfo).partition(":")
    if additions.username is not None:
        username = escape_component(additions.username)
    if additions.password is not None:
        password = escape_component(additions.password)
    userinfo = f"{username}:{password}" if password else username
    return head[: layout.authority[0]] + (userinfo and f"{userinfo}@") + head[layout.host[0] :]


def _with_segments(path: str, url: Url, segments: Sequence[str], findings: list[Finding]) -> str:
    if not segments:
        return path
    if url.has_opaque_path:
        raise RefusalError("invalid-base.no-path")
    for index, segment in enumerate(segments):
        steps = ANY_SLASH.split(segment)
        if not segment:
            raise RefusalError("invalid-segment.empty", index=index)
        if segment == "." or ".." in steps:
            raise RefusalError("invalid-segment", index=index)
        if len(steps) > 1:
            findings.append(finding("encoded-slash.segment", severity="warning", index=index))
    ends_in_slash = path.endswith(("/", "\\") if url.scheme in SPECIAL_SCHEMES else "/")
    return path + ("" if ends_in_slash else "/") + "/".join(map(escape_component, segments))


def _with_params(query: str | None, additions: Additions) -> str | None:
    remaining = Query.split(query).without(set(additions.remove_params))
    replacements = dict(additions.set_params)
    unplaced = replacements.copy()
    kept = []
    for piece, name in zip(remaining.pieces, remaining.names, strict=True):
        if not piece or name not in replacements:
            kept.append(piece)
        elif name in unplaced:
            kept.append(_piece(piece.partition("=")[0], unplaced.pop(name)))
    appended = [*unplaced.items(), *additions.add_params]
    if appended and kept and not kept[-1]:
        # The base ends in `?` or `&`, which is the separator that is needed.
        kept.pop()
    kept += [_piece(escape_component(name), value) for name, value in appended]
    return "&".join(kept) if kept else None


def _piece(raw_name: str, value: str | None) -> str:
    if value is not None:
        return f"{raw_name}={escape_component(value)}"
    if not raw_name:
        raise RefusalError("invalid-parameter")
    return raw_name
