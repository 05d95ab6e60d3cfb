"""A title as plain, lower-case words, each still in its own script."""

import unicodedata

import regex

# Letters in circles and squares are emoji only when a selector says so.
_EMOJI = regex.compile(
    r"[0-9#*]\ufe0f?\u20e3|[Ⓜ\U0001f170-\U0001f189]\ufe0f"
    r"|[\p{Extended_Pictographic}--[Ⓜ\U0001f170-\U0001f189]]",
    regex.V1,
)
# A zero-width space parts words, and so does Persian's half space. A fraction leaves its integer.
_WORD_BREAK = regex.compile(r"\u200b|(?<=\p{Arabic})\u200c|(?=[¼-¾⅐-⅟])")
# Apostrophes, invisible characters, the Arabic filler stroke, and the dot of Catalan's l·l.
_VANISHING = regex.compile(r"['`´‘’‛ʹʻʼʽ׳״\u0640\p{Default_Ignorable_Code_Point}]|(?<=l)·(?=l)")
# Normalising sorts a letter's marks in quadratic time. UAX #15 holds that no text needs over 30.
_EXCESS_MARKS = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")
# NFKC would take these Thai and Lao letters apart.
_COMPATIBLE_RUN = regex.compile("[^\u0e33\u0eb3\u0edc\u0edd]+")
# What NFKC leaves styled: small capitals, and letters on a black ground. Their names end alike.
_STYLED = regex.compile("[ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ\U0001f150-\U0001f169\U0001f170-\U0001f189]")
_LANGUAGE_NAME = regex.compile(r"(?:(?<![\p{Latin}0-9])([cf])[#♯]|c\+\+)(?=(\p{Latin})?)")
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
_DOTLESS_LANGUAGES = ("tr", "az")


def words_of(title: str, language: str) -> list[str]:
    if not title.isascii():
        title = _WORD_BREAK.sub(" ", _EMOJI.sub(" ", title))
        title = _COMPATIBLE_RUN.sub(_unstyled, _without_clutter(title))
    if language in _DOTLESS_LANGUAGES:
        title = title.replace("I", "ı")
    # Lowering and normalising can each bring out more of what the other removes.
    text = _STYLED.sub(_plain_letter, title.replace("İ", "i").lower())
    text = unicodedata.normalize("NFC", _without_clutter(text))
    return _WORD.findall(_LANGUAGE_NAME.sub(_spelled_out, _without_clutter(text)))


def _without_clutter(text: str) -> str:
    text = _VANISHING.sub("", text)
    return text if text.isascii() else _EXCESS_MARKS.sub(r"\1", text)


def _unstyled(run: regex.Match[str]) -> str:
    return unicodedata.normalize("NFKC", run[0])


def _plain_letter(styled: regex.Match[str]) -> str:
    return unicodedata.name(styled[0])[-1].lower()


def _spelled_out(name: regex.Match[str]) -> str:
    return (f"{name[1]}sharp" if name[1] else "cpp") + (" " if name[2] else "")
