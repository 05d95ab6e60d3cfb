"""A file to `include` in a `server` block.

A plain rule is an exact `location`, which costs other requests nothing. But a location cannot
hand a request back to the site, so some rules are an `if`, which every request pays for.
"""

import re
from collections.abc import Sequence
from zlib import crc32

from urlwright.core.site.redirects.rules import Rule
from urlwright.core.site.redirects.writers import UnwritableError, patterns
from urlwright.core.syntax.escapes import CONTROL_CHARACTERS

NAME = "nginx"

# nginx reads a parameter into a buffer of 4 KB, and 1.22 keeps a location's length in a byte.
_LONGEST_PARAMETER = 4_000
_LONGEST_LOCATION = 255
_SLASHES = re.compile("//+")
# Pages that nginx turns to by itself, or that sites give an exact location of their own.
_OF_THE_SITE = re.compile(
    r"/(?:index|default)\.[^/]*\Z|\A/(?:|favicon\.ico|robots\.txt|[245]0[0-9x]\.html)\Z"
)
_NOT_FOR_A_TEXT_FILE = re.compile(f"[{CONTROL_CHARACTERS}\u2028-\u202e\ud800-\udfff]")
_HEAD = "# Written by urlwright. Include it at the top of a server block.\n"
# A capture, unlike `set`, is quietly empty at first, and it outlives an internal redirect.
_FIRST_PASS = """\
# Match only what the visitor asked for, not where index, try_files or error_page then leads.
set $urlwright "$uri#$args";
if (${seen}) {{ set $urlwright ""; }}
if ($uri ~ "^(?<{seen}>/)") {{ }}
"""


def fold(path: str) -> str:
    return _SLASHES.sub("/", path) if "//" in path else path


def preamble(rules: Sequence[str]) -> str:
    if all(it.startswith("location") for it in rules):
        return _HEAD
    # Named after the rules, so that one server can include two such files.
    digest = sum(crc32(it.encode()) for it in rules)
    return _HEAD + _FIRST_PASS.format(seen=f"urlwright_{digest:x}")


def lines(rule: Rule) -> str:
    patterns.refuse_long_request(rule)
    path = rule.source.key
    if rule.source.pairs or not _suits_a_location(path):
        return f'if ($urlwright ~ "{_pattern(rule)}") {{ {_answer(rule)} }}\n'
    quoted = path.replace("\\", "\\\\").replace('"', '\\"')
    return f'location = "{quoted}" {{ {_answer(rule)} }}\n'


def _suits_a_location(path: str) -> bool:
    if _OF_THE_SITE.search(path) or _NOT_FOR_A_TEXT_FILE.search(path):
        return False
    return len(path.encode()) <= _LONGEST_LOCATION


def _pattern(rule: Rule) -> str:
    """A decoded path may hold a `#`, but a query never does, so the last one parts them."""
    path = patterns.literal(rule.source.key)
    room = _LONGEST_PARAMETER - len(path.encode())
    return rf"^{path}#{patterns.holding(rule.source.pairs, room)}[^#]*\z"


def _answer(rule: Rule) -> str:
    # nginx has no way to write a dollar sign that is not a variable.
    start, end = (it.replace("$", "%24") for it in (rule.target.before_fragment, rule.target.hash))
    target = start + ("$is_args$args" if rule.passes_query_on else "") + end
    if len(target) > _LONGEST_PARAMETER:
        raise UnwritableError("unwritable-rule.long")
    return f'return {rule.status} "{target}";'
