"""Telling words, which a site may respell, from ids and tokens, which only work as they are."""

import re

from urlwright.core.syntax.escapes import ESCAPE

# `:userId`, `<user_id>`, `[postId]`, `$USER_ID`, a brace, a handle or an e-mail address.
_SOMEONE_ELSES = re.compile(r"^[:$\[<]|[{}@]|%7[BD]|%40|=\Z", re.IGNORECASE)
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,4}\Z")
_PLAIN_NAME = re.compile(r"(?:[A-Z]?[a-z]*+[-_.]){0,20}+[A-Z]?[a-z]*+")
_CHUNK = re.compile("[A-Za-z0-9]+")
_PIECE = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
# A vowel, and no run of consonants longer than a language has.
_WORD = re.compile(
    r"(?![^aeiouy]+\Z|.*?(?:[^aeiouy]{5}|q[^u]|[jvxz][^aeiouytpc]))[a-z]{3,}"
    r"|a[nst]|by|i[dfnst]|my|o[fnr]|to|up",
    re.IGNORECASE,
)
# `PROJ-123`, `CVE-2024-1234` or `B08N5WRWNW`, but not `HTML5` or `REPORT-2024`.
_CODE = re.compile(r"(?![A-Z]{6,}[-_])(?=(?:[^0-9]*+[0-9]){2})[A-Z0-9_.-]+|.*?[0-9]{5}.*")
_LONGEST_NAME = 200


def is_identifier(segment: str) -> bool:
    """Tell `dQw4w9WgXcQ`, `cus_9s6xk2n` and `PROJ-123` from `About`, `My_Post` and `iPhone15`."""
    if _PLAIN_NAME.fullmatch(segment):
        return False
    if _SOMEONE_ELSES.search(segment):
        return True
    stem = ESCAPE.sub(" ", _EXTENSION.sub("", segment))
    if len(stem) > _LONGEST_NAME or _CODE.fullmatch(stem):
        return True
    chunks = _CHUNK.findall(stem)
    # A separator may be the id's own, or may join it to a title.
    return _is_random(stem, len(chunks)) or any(_is_random(chunk, 1) for chunk in chunks)


def reads_as_words(text: str) -> bool:
    """Tell whether most of a text's letters and digits are in words."""
    pieces = _PIECE.findall(text[:_LONGEST_NAME])
    in_words = sum(len(piece) for piece in pieces if not piece.isupper() and _WORD.fullmatch(piece))
    return in_words >= 0.6 * sum(map(len, pieces))


def _is_random(text: str, chunks: int) -> bool:
    """Tell whether a text keeps changing between cases and digits, and spells little."""
    changes = len(_PIECE.findall(text)) - chunks
    return len(text) >= 5 and changes >= 3 and not reads_as_words(text)
