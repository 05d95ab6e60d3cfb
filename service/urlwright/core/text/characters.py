"""The characters that decide where a link ends, as the insides of a pattern's `[...]`."""

# Han, kana, Hangul and Bopomofo, with the marks that repeat or lengthen them.
CJK_LETTERS = (
    "\u1100-\u11ff\u2e80-\u2fdf\u3005-\u3007\u3021-\u302f\u3031-\u303c\u3041-\u30fa\u30fc-\u9fff"
    "\uac00-\ud7ff\uf900-\ufaff\uff66-\uffdc\U00020000-\U000323af"
)
_CJK_PUNCTUATION = (
    "\u3001-\u3004\u3008-\u3020\u3030\u303d\ufe10-\ufe1f\ufe30-\ufe6f"
    "\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65"
    # Shared with other scripts: the dash, the quotes, the ellipsis and the mark of a note.
    "—―‘“”„‹›«»…※"
)
_FRAMES = "\u2500-\u257f"
PICTURES = "\u2190-\u21ff\u2600-\u27bf\U0001f000-\U0001faff"

# No link in prose holds one of these.
ENDS_A_LINK = rf"\s\x00-\x1f\x7f-\x9f`{_CJK_PUNCTUATION}{_FRAMES}"
