"""The character encodings that escapes may stand for."""

from typing import Literal, NamedTuple

from urlwright.core.syntax.escapes import HEX, HIGH_ESCAPE, utf8_multibyte

CharsetName = Literal["utf-8", "big5", "gbk", "shift_jis", "euc-kr", "windows-1252"]

# In the East Asian encodings a trail byte may be ASCII, and then often stands unescaped.
_TRAIL = f"(?:%[4-9A-Fa-f]{HEX}|[@-~])"
_JAPANESE_LEAD = f"%(?:8[1-9A-Fa-f]|[9Ee]{HEX}|[Ff][0-9A-Ca-c])"
_DIGIT = "(?:%3[0-9]|[0-9])"


class Charset(NamedTuple):
    name: str
    codec: str
    # The shape of one escaped non-ASCII character. The codec has the last word on it.
    character: str
    # What the codec makes of bytes that stand for no character.
    stand_ins: str = ""

    def decode(self, data: bytes) -> str:
        text = data.decode(self.codec)
        if self.stand_ins and any(stand_in in text for stand_in in self.stand_ins):
            raise UnicodeError
        return text


# Each label gets the superset that real sites use: Python's own `big5` lacks 碁 and 裏.
CHARSETS = {
    charset.name: charset
    for charset in (
        Charset("utf-8", "utf-8", utf8_multibyte()),
        Charset("big5", "cp950", HIGH_ESCAPE + _TRAIL),
        Charset("gbk", "gb18030", f"{HIGH_ESCAPE}(?:{_DIGIT}{HIGH_ESCAPE}{_DIGIT}|{_TRAIL})"),
        Charset(
            "shift_jis",
            "cp932",
            f"{_JAPANESE_LEAD}{_TRAIL}|{HIGH_ESCAPE}",
            "\uf8f0\uf8f1\uf8f2\uf8f3",
        ),
        Charset("euc-kr", "cp949", HIGH_ESCAPE + _TRAIL),
        Charset("windows-1252", "cp1252", HIGH_ESCAPE),
    )
}
UTF_8 = CHARSETS["utf-8"]
