"""Reading Markdown: its definitions, then the links, images, code and HTML in each block."""

import re
from array import array
from collections.abc import Iterator

from urlwright.core.text import markdown_blocks as syntax
from urlwright.core.text.escapes import BACKSLASH_ESCAPE, HTML, MARKDOWN, VERBATIM, Escapes
from urlwright.core.text.html import read_fragment
from urlwright.core.text.page import Link, Page, labels_of
from urlwright.core.text.tags import read_tag

_TAG_ATTRIBUTE = r"""\s++[A-Za-z_:][\w.:-]*+(?:\s*+=\s*+(?:[^\s"'=<>`]++|'[^']*+'|"[^"]*+"))?+"""
_TOKEN = re.compile(
    rf"\[+|\]|!\[|`+|{BACKSLASH_ESCAPE}"
    r"|<(?:(?P<autolink>[A-Za-z][A-Za-z0-9+.-]{1,31}:[^\x00-\x20<>]*+)"
    r"|(?P<address>[\w.!#$%&'*+/=?^`{|}~-]++@[A-Za-z0-9][A-Za-z0-9.-]*+)"
    rf"|(?P<tag>/?[A-Za-z][A-Za-z0-9-]*+)(?P<attributes>(?:{_TAG_ATTRIBUTE})*+)\s*+/?)>"
)
_HAS_MARKUP = re.compile(r"[\[`<]")
_INLINE_TARGET = re.compile(rf"\({syntax.TARGET}{syntax.TITLE}{syntax.CLOSING}")
_REFERENCE = re.compile(rf"\[({syntax.NAME})?\]", re.DOTALL)
_TICKS = re.compile("`+")
_EMPHASIS = re.compile(
    rf"({BACKSLASH_ESCAPE})|(?<![\s*])\*++|(?<!\*)\*++(?!\s)|~~"
    r"|(?<!\w)_++(?=\S)|(?<![\s_])_++(?!\w)"
)
# A definition keeps this many of the texts that refer to it.
_MOST_LABELS = 16

# A stretch that is not ordinary text: its start and end, and whether it is code or else markup.
_Stretch = tuple[int, int, bool]


def read_markdown(page: Page) -> None:
    text = syntax.with_plain_line_ends(page.text)
    inline = _Inline(page, text)
    # A link may come before its definition, so these wait.
    waiting = array("q")
    for kind, start, end, block in syntax.blocks_of(text):
        if kind == "code":
            page.read_prose(start, end, VERBATIM)
        elif kind == "html":
            page.read_prose(read_fragment(page, start, end), end, HTML)
        elif kind == "definition":
            inline.definitions.setdefault(_folded(block["name"]), _add_target(page, block))
        elif _HAS_MARKUP.search(text, start, end):
            waiting.extend((start, end))
        else:
            page.read_prose(start, end, MARKDOWN)
    for index in range(0, len(waiting), 2):
        inline.read(waiting[index], waiting[index + 1])


def _folded(name: str) -> str:
    return " ".join(name.split()).casefold()


def _add_target(page: Page, match: re.Match[str]) -> Link | None:
    if match["title"]:
        page.read_prose(*match.span("title"), MARKDOWN)
    return page.add_target(*match.span("angled" if match["plain"] is None else "plain"), MARKDOWN)


class _Inline:
    """Reads one block of text at a time. https://spec.commonmark.org/0.31.2/#inlines"""

    def __init__(self, page: Page, text: str) -> None:
        self._page, self._text = page, text
        self.definitions: dict[str, Link | None] = {}
        self._stretches: list[_Stretch] = []

    def read(self, start: int, end: int) -> None:
        self._end = end
        self._stretches.clear()
        # Where the text behind each open `[` starts. An image's is negative.
        self._openers = array("q")
        # A link holds no link, so the `[` before the last one open nothing.
        self._last_link = 0
        self._last_ticks: dict[int, int] | None = None
        self._anchor: tuple[int, Link | None] | None = None
        position = start
        while token := _TOKEN.search(self._text, position, end):
            mark, position = token[0], token.end()
            if mark[0] == "[":
                self._openers.extend(range(token.start() + 1, position + 1))
            elif mark == "]":
                position = self._close_bracket(position) if self._openers else position
            elif mark == "![":
                self._openers.append(-position)
            elif mark[0] == "`":
                position = self._read_code(token)
            elif mark[0] == "<":
                self._read_angled(token)
        for first, last, escapes in self._pieces(start, end):
            self._page.read_prose(first, last, escapes)

    def _pieces(self, start: int, end: int) -> Iterator[tuple[int, int, Escapes]]:
        """Take the text and the code from `start` on, leaving out the markup between them."""
        stretches = self._stretches
        count = len(stretches)
        while count and stretches[count - 1][0] >= start:
            count -= 1
        for index in range(count, len(stretches)):
            first, last, is_code = stretches[index]
            yield start, first, MARKDOWN
            if is_code:
                yield first, last, VERBATIM
            start = last
        yield start, end, MARKDOWN
        del stretches[count:]

    def _take_label(self, start: int, end: int) -> tuple[str, ...]:
        visible = []
        for first, last, escapes in self._pieces(start, end):
            piece = self._text[first:last]
            if escapes is VERBATIM:
                visible.append(piece.strip("`"))
            elif piece:
                visible.append(MARKDOWN.undo(_EMPHASIS.sub(lambda it: it[1] or "", piece)))
        return labels_of("".join(visible))

    def _close_bracket(self, after: int) -> int:
        opener = self._openers.pop()
        start, is_image = abs(opener), opener < 0
        if not is_image and start < self._last_link:
            return after
        if inline := _INLINE_TARGET.match(self._text, after, self._end):
            link, end = _add_target(self._page, inline), inline.end()
        elif self.definitions and (reference := self._reference(start, after)):
            link, end = reference
        else:
            return after
        labels = self._take_label(start, after - 1)
        self._stretches.append((start - 1 - is_image, end, False))
        if link and len(link.labels) < _MOST_LABELS:
            link.labels += labels
            link.is_image = is_image
        if not is_image:
            self._last_link = start
        return end

    def _reference(self, start: int, after: int) -> tuple[Link | None, int] | None:
        """Read `[text][name]`, `[name][]` or `[name]`, and return its link and its end."""
        second = _REFERENCE.match(self._text, after, self._end)
        named = second if second and second[1] else _REFERENCE.match(self._text, start - 1, after)
        name = _folded(named[1] or "") if named else ""
        if name not in self.definitions:
            return None
        return self.definitions[name], second.end() if second else after

    def _read_code(self, ticks: re.Match[str]) -> int:
        """Skip to the next run of as many backticks, if there is one."""
        length, start = len(ticks[0]), ticks.end()
        if self._last_ticks is None or self._last_ticks.get(length, 0) > start:
            last = {}
            for run in _TICKS.finditer(self._text, start, self._end):
                if len(run[0]) == length:
                    self._stretches.append((ticks.start(), run.end(), True))
                    return run.end()
                last[len(run[0])] = run.end()
            # Having seen every run, no later search need fail.
            self._last_ticks = last
        return start

    def _read_angled(self, token: re.Match[str]) -> None:
        if token["address"]:
            self._page.add_address(*token.span("address"))
        elif token["autolink"]:
            self._page.add_target(*token.span("autolink"), VERBATIM)
        else:
            name, href = token["tag"].lower(), None
            if "=" in token["attributes"]:
                href = read_tag(self._page, name, *token.span("attributes"))
            if name == "a" and "href" in token["attributes"].lower():
                self._anchor = token.end(), href
            elif name == "/a" and self._anchor:
                self._close_anchor(token, *self._anchor)
                return
        self._stretches.append((token.start(), token.end(), False))

    def _close_anchor(self, token: re.Match[str], start: int, link: Link | None) -> None:
        self._anchor = None
        labels = self._take_label(start, token.start())
        self._stretches.append((start, token.end(), False))
        if link:
            link.labels = labels
