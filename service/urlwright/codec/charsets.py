"""The character encodings that escapes may stand for."""

from typing import NamedTuple

from urlwright.syntax.escapes import HEX, utf8_multibyte

_HIGH = f"%[89A-Fa-f]{HEX}"
# In the East Asian encodings a trail byte may be ASCII, and then often stands unescaped.
_TRAIL = f"(?:%[4-9A-Fa-f]{HEX}|[@-~])"
_DIGIT = "(?:%3[0-9]|[0-9])"


class Charset(NamedTuple):
    name: str
    codec: str
    # The shape of one escaped non-ASCII character. The codec has the last word on it.
    character: str


# Each label gets the superset that real sites use: Python's own `big5` lacks 碁 and 裏.
CHARSETS = {
    charset.name: charset
    for charset in (
        Charset("utf-8", "utf-8", utf8_multibyte()),
        Charset("big5", "cp950", _HIGH + _TRAIL),
        Charset("gbk", "gb18030", f"{_HIGH}(?:{_DIGIT}{_HIGH}{_DIGIT}|{_TRAIL})"),
        Charset("shift_jis", "cp932", f"%[89EeFf]{HEX}{_TRAIL}|{_HIGH}"),
        Charset("euc-kr", "cp949", _HIGH + _TRAIL),
        Charset("windows-1252", "cp1252", _HIGH),
    )
}
UTF_8 = CHARSETS["utf-8"]
