"""The ways in which a text can disguise a link's characters, and the way back to that text."""

import html
import re
from array import array
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from html.entities import html5
from typing import NamedTuple


class Escapes(NamedTuple):
    pattern: re.Pattern[str]
    read: Callable[[re.Match[str]], str]
    # Spells new text so that it reads as itself.
    write: Callable[[str], str] = str

    def undo(self, raw: str) -> str:
        return self.pattern.sub(self.read, raw)


def _read_reference(match: re.Match[str]) -> str:
    """Read a character reference as in an attribute, where `&copy=2` is left alone."""
    reference = match[0]
    if reference[1] != "#":
        return html5.get(reference[1:], reference)
    is_hex = reference[2] in "xX"
    # Eight digits are past Unicode already.
    number = int(reference[2 + is_hex :].rstrip(";").lstrip("0")[:8] or "0", 16 if is_hex else 10)
    # Python drops the controls and non-characters that browsers keep.
    return html.unescape(f"&#{number};") or chr(number)


def _read_markdown(match: re.Match[str]) -> str:
    return match[0][1] if match[0][0] == "\\" else _read_reference(match)


def _refang(match: re.Match[str]) -> str:
    mark = match[0].lower().strip("[](){}")
    plain = {"xx": "tt", "x": "t", "dot": ".", "at": "@"}.get(mark, mark)
    # `hXXp` is `http`, and `HXXP` is `HTTP`.
    return plain.upper() if match.string[match.start() - 1] in "HF" else plain


BACKSLASH_ESCAPE = r"\\[!-/:-@\[-`{-~]"

VERBATIM = Escapes(re.compile(r"\A(?!)"), lambda match: match[0])
HTML = Escapes(
    re.compile("&(?:#[0-9]+;?|#[xX][0-9A-Fa-f]+;?|[A-Za-z][A-Za-z0-9]{1,31}+(?:;|(?!=)))"),
    _read_reference,
    html.escape,
)
MARKDOWN = Escapes(
    re.compile(
        BACKSLASH_ESCAPE + "|&(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
    ),
    _read_markdown,
    lambda text: re.sub(r"[\\()<>]", r"\\\g<0>", text),
)
# How security reports write a link so that nobody follows it.
FANGS = Escapes(
    re.compile(
        r"(?i)xx(?<=hxx)(?=ps?[:\[])|x(?<=fx)(?=ps?[:\[])"
        r"|\[(?:[.:/@]|://|dot|at)\]|\((?:\.|dot)\)|\{(?:\.|dot)\}"
    ),
    _refang,
)


class Unescaped:
    """A text with its escapes undone, which knows where each character came from."""

    def __init__(self, raw: str, escapes: Escapes) -> None:
        self._raw = raw
        self._escapes = escapes
        self.text = escapes.undo(raw)

    def locate(self, position: int) -> int:
        """Turn a position in `text` into one in the raw text."""
        if len(self.text) == len(self._raw):
            return position
        ends, raw_ends = self._escape_ends
        last = bisect_right(ends, position) - 1
        return raw_ends[last] + position - ends[last]

    @cached_property
    def _escape_ends(self) -> "tuple[array[int], array[int]]":
        ends, raw_ends = array("q", [0]), array("q", [0])
        for match in self._escapes.pattern.finditer(self._raw):
            ends.append(ends[-1] + match.start() - raw_ends[-1] + len(self._escapes.read(match)))
            raw_ends.append(match.end())
        return ends, raw_ends
