"""Links in code and documentation that are not URLs yet: templates, patterns and halves."""

import re

from urlwright.core.syntax.escapes import HEX
from urlwright.core.text.page import Link

_SLOTS = (
    # A format string or a template. JSON and a GUID in braces are data.
    rf"\{{(?!\"|%22|{HEX}{{8}}-)",
    r"<(?:[\w:. |-]+>|[%?])",
    # A shell's or a build file's variable. OData's `?$top=` and `/$metadata` are names.
    r"\$(?:\(|[0-9](?!\w)|(?!(?:metadata|batch|count|value|ref)\b)[A-Za-z_]\w*+(?!=))",
    # `printf` and `strftime`, where no escape can have been meant.
    r"%(?:[%(@]|[dfG-Zg-z](?![A-Za-z0-9])|[0-9]\$|[-.0-9]{1,3}[sv]\b|0[1-9]d\b|[A-Z_]{3,}%)",
    r"(?<=[/=:.@_-])%[sv]",
)
_PATTERNS = (
    r"\\[.?/+dswDSWux1-9]",
    r"\[(?:\^|[aA]-[zZfF]|0-9)",
    r"\(\?",
    r"(?<!\.)\.[*+]\)|/\.[*+]",
)
_UNFINISHED = re.compile("|".join(_SLOTS + _PATTERNS))

_AUTHORITY = re.compile(r"[^/?#]*//(?:[^/?#]*@)?([^/?#]*)")
# A list of hosts, a wildcard, optional parts as manuals write them, or a word for the port.
_UNFINISHED_HOST = re.compile(
    rf"[,*($|]|\.\.\.|%(?!{HEX}{{2}})|.\[|\[(?![0-9A-Fa-f]*:[0-9A-Fa-f:])|(?i::\w{0, 20}port\w{0, 20}\Z)"
)
# npm and git take `git+ssh://git@host:owner/name`, whose owner stands where a port would.
_GIT_REMOTE = re.compile(r"git\+ssh://[^/:]*:[^\d/@]")
# The link was cut short by a template's next slot, or by the end of a string that is added to.
_GOES_ON = re.compile(r"[.:]?(?:\{|<[%?]|\$[({])")
_HOST_GOES_ON = re.compile(r"\.[\"'*]|:?[<\[*]\w")

_STAND_IN = re.compile(
    r"(?i:(?:your|my|some|insert|replace|example|dummy|fake)[-_]?[a-z_-]*|[a-z_-]*[-_]here"
    r"|[\w-]{0,8}(?:x{3,}|\*+|\.\.\.|…)[x*._-]*|\[.*\]|redacted"
    r"|passw(?:or)?d(?:_[0-9])?)"
    r"|[A-Z_]*(?:TOKEN|KEY|SECRET|PASS|PWD)[A-Z_]*"
)
_ONE_SLOT = re.compile(
    r"[{<]|\$\(|\$[A-Za-z_0-9]\w*\Z|%(?:\(|[sdv]\Z|[A-Z_]+%)|\$\Z|\[\^|\(\?|\.[*+]|\\[dswS]"
)


def is_unfinished(link: Link, text: str) -> bool:
    url = link.url
    if _UNFINISHED.search(url) or _GIT_REMOTE.match(url) or _GOES_ON.match(text, link.end):
        return True
    authority = _AUTHORITY.match(url)
    if not authority:
        return False
    if authority.end() == len(url) and (url[-1] == "@" or _HOST_GOES_ON.match(text, link.end)):
        return True
    return bool(_UNFINISHED_HOST.search(authority[1]))


def is_stand_in(secret: str) -> bool:
    """Tell `${TOKEN}`, `<yours>`, `YOUR_KEY` and `xxxx` from a secret that was written out."""
    if _ONE_SLOT.match(secret) or _UNFINISHED.match(secret) or "${" in secret or "{{" in secret:
        return True
    return len(secret) <= 64 and bool(
        _STAND_IN.fullmatch(secret) or re.search(r"\{\w*\}|<\w+>", secret)
    )
