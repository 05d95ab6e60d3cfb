"""Regular expressions that match a source and nothing else, for nginx and Apache.

Both match bytes with PCRE. No pattern holds a quote, a space, a dollar sign or a doubled
backslash, so neither server's configuration syntax can read anything into one.
"""

import re
from functools import lru_cache

from urlwright.core.codec.percent import ALPHANUMERIC
from urlwright.core.site.redirects.addresses import Pairs
from urlwright.core.site.redirects.rules import Rule
from urlwright.core.site.redirects.writers import UnwritableError

# Both stock servers refuse a request line over 8 KB.
_LONGEST_REQUEST = 8_150
_NOT_PLAIN = re.compile(r"[^\w/~-]")


def refuse_long_request(rule: Rule) -> None:
    if len(rule.source.text) > _LONGEST_REQUEST:
        raise UnwritableError("unwritable-rule.long")


def literal(text: str) -> str:
    return _NOT_PLAIN.sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    if match[0] == ".":
        return r"\."
    return "".join(rf"\x{byte:02X}" for byte in _bytes(match[0]))


def _bytes(character: str) -> bytes:
    return character.encode(errors="surrogateescape")


def holding(pairs: Pairs, room: int) -> str:
    """Look ahead for each pair in a raw query, however it is escaped.

    Where that would not fit in `room`, letters and digits are sought only as every client sends
    them, unescaped.
    """
    if sum(len(name) + len(value) for name, value in pairs) <= room:
        for bare in ("", ALPHANUMERIC):
            pattern = "".join(_pair(name, value, bare) for name, value in pairs)
            if len(pattern.encode()) <= room:
                return pattern
    raise UnwritableError("unwritable-rule.long")


def _pair(name: str, value: str, bare: str) -> str:
    spelled = "".join("%3[Dd]" if it == "=" else _any_spelling(it, bare) for it in name)
    if value or not name:
        spelled += "=" + "".join(_any_spelling(it, bare) for it in value)
    else:
        spelled += "=?"
    return rf"(?=(?:.*&)?{spelled}(?:&|\z))"


@lru_cache(4_096)
def _any_spelling(character: str, bare: str) -> str:
    if character in bare:
        return character
    escape = "%" + _bytes(character).hex("%").upper()
    if escape != escape.lower():
        escape = f"(?i:{escape})"
    if character in "&#+":
        return escape
    raw = {" ": r"\+", "%": "%(?![0-9A-Fa-f]{2})"}.get(character) or literal(character)
    return f"(?:{raw}|{escape})"
