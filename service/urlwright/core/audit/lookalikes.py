"""Hosts made to be mistaken for others, after UTS #39 and Chromium's display policy.

Only the table of confusable characters comes from `confusable_homoglyphs`. Its own verdicts miss
`аррӏе` and flag ordinary names.
"""

import unicodedata
from collections.abc import Iterable

import regex
from confusable_homoglyphs.confusables import confusables_data

from urlwright.core.parse.parser import Parser
from urlwright.core.secrets.redaction import redact
from urlwright.core.syntax import data, hosts
from urlwright.core.syntax.findings import RefusalError, quotable
from urlwright.core.syntax.whitespace import PASTED

_SCRIPTS = data.load("scripts")


def _letters_of(scripts: Iterable[str]) -> str:
    return "".join(rf"\p{{scx={script}}}" for script in scripts)


_ANY_SCRIPT = regex.compile(f"[{_letters_of(['Zyyy', 'Zinh'])}]+")
_ONE_WRITING_SYSTEM = regex.compile(
    "|".join(
        [f"[a-z{_letters_of(group)}]*+" for group in _SCRIPTS["groups"]]
        + [f"[{_letters_of([script])}]++" for script in _SCRIPTS["all"].split()]
    )
)
_LATIN = regex.compile(r"\p{Latin}+")
_DIGIT = regex.compile(r"\p{Nd}")
_MARKS = regex.compile(r"[\p{Mn}\p{Cf}]+")
_HOMES = [
    (regex.compile(f"[{_letters_of([script])}]+"), frozenset(top_level_domains))
    for script, top_level_domains in _SCRIPTS["homes"].items()
]
_HOST_NAME = regex.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)+")
# The most labels of a protected name that are compared, which bounds the work per label.
_COMPARED_LABELS = 5
# No name in the DNS has more.
_MOST_LABELS = 127


def _prototypes() -> dict[int, str]:
    """Recover UTS #39's one-way table from the library's two-way one."""
    table = {}
    for key, entries in confusables_data.items():
        character, twin = (text.strip("\u200e") for text in (key, entries[0]["c"]))
        if len(character) != 1 or len(entries) != 1:
            continue
        # Of a pair that only names each other, either will do as long as it is always the same.
        is_pair = len(confusables_data.get(entries[0]["c"], ())) == 1 and len(twin) == 1
        if not is_pair or twin < character:
            table[ord(character)] = twin
    return table


_PROTOTYPES = _prototypes()
_NEAR_LATIN = str.maketrans(_SCRIPTS["near_latin"])


def _without_accents(text: str) -> str:
    return text if text.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", text))


def _prototype(text: str) -> str:
    return _without_accents(_without_accents(text).translate(_PROTOTYPES)).lower()


def skeleton(name: str) -> str:
    """Reduce a name to how it looks: `googlé`, `paypa1` and `rnicrosoft` meet their targets."""
    # Lowering can uncover another confusable, as M does m.
    return _prototype(_prototype(name)).translate(_NEAR_LATIN)


def mixes_scripts(label: str) -> bool:
    if label.isascii():
        return False
    zeros = {
        ord(digit) - unicodedata.digit(digit, ord(digit) % 16) for digit in _DIGIT.findall(label)
    }
    return len(zeros) > 1 or not _ONE_WRITING_SYSTEM.fullmatch(_ANY_SCRIPT.sub("", label))


def latin_impostor(label: str) -> str | None:
    """Return the first letter of another script that passes for a Latin one among Latin ones."""
    if not _LATIN.search(label):
        return None
    foreign = _LATIN.sub("", _ANY_SCRIPT.sub("", label))
    return next((c for c in foreign if _prototype(c).isascii() and _prototype(c).isalpha()), None)


def looks_wholly_latin(label: str, top_level_domain: str) -> bool:
    if label.isascii():
        return False
    letters = _ANY_SCRIPT.sub("", label)
    for script, home_domains in _HOMES:
        if script.fullmatch(letters):
            if top_level_domain in home_domains or script.fullmatch(top_level_domain):
                return False
            looks = _prototype(letters)
            return looks.isascii() and looks.isalpha()
    return False


class ProtectedDomains:
    """The names that a caller does not want imitated."""

    def __init__(self, entries: Iterable[str] = (), similar: bool = False) -> None:
        self.reports_similar = similar
        domains = [_protected_domain(entry, index) for index, entry in enumerate(entries)]
        self._genuine = tuple(f".{domain}" for domain in domains)
        self._by_looks = {
            tuple(skeleton(hosts.to_unicode(domain)).split(".")[-_COMPARED_LABELS:]): domain
            for domain in reversed(domains)
        }
        self._last_labels = {labels[-1] for labels in self._by_looks}
        self._sizes = sorted({len(labels) for labels in self._by_looks}, reverse=True)

    def imitated_by(self, domain: str, typed: str) -> str | None:
        """Return the protected name that `domain`, spelled `typed` in the URL, passes for."""
        if not self._genuine:
            return None
        domain = domain.removesuffix(".")
        name = hosts.to_unicode(domain)
        # A palochka passes for l as well as i, and so does a capital I until it is parsed.
        spellings = [name, name.replace("ӏ", "l")]
        if "I" in typed:
            spellings.append(typed.removesuffix(".").replace("I", "l"))
        for spelling in dict.fromkeys(spellings):
            if imitated := self._find(skeleton(spelling).split("."), domain):
                return None if f".{domain}".endswith(self._genuine) else imitated
        return None

    def _find(self, labels: list[str], domain: str) -> str | None:
        """Look for a protected name at the end of the host, and then inside its subdomains."""
        labels = labels[-_MOST_LABELS:]
        if found := self._ending(labels):
            return found
        # `bank.com.au` only happens to start like `bank.com`.
        suffix = hosts.site_of(domain)[0] or ""
        shared = suffix.count(".") + 1 if "." in suffix and hosts.is_registry_suffix(suffix) else 1
        for end in range(2, len(labels) - shared + 1):
            # A hyphen hides the seam as well as a dot: `my-bank.com-login.example`.
            last = labels[end - 1]
            last = last if last in self._last_labels else last.partition("-")[0]
            if last in self._last_labels:
                owner = labels[end - 2]
                for word in dict.fromkeys((owner, owner.rpartition("-")[2])):
                    nearby = [*labels[max(end - _COMPARED_LABELS, 0) : end - 2], word, last]
                    if found := self._ending(nearby):
                        return found
        return None

    def _ending(self, labels: list[str]) -> str | None:
        endings = (tuple(labels[-size:]) for size in self._sizes)
        return next(filter(None, map(self._by_looks.get, endings)), None)


NOTHING_PROTECTED = ProtectedDomains()
_AS_PEOPLE_MEAN = Parser(default_scheme="https")


def _protected_domain(entry: str, index: int) -> str:
    """Read `bank.com`, and also `*.bank.com` and `https://bank.com/`."""
    url = _AS_PEOPLE_MEAN.try_parse(entry.strip(PASTED).removeprefix("*").removeprefix("."))
    domain = (url.domain or "").removesuffix(".") if url and url.userinfo is None else ""
    if not _HOST_NAME.fullmatch(domain):
        raise RefusalError("invalid-domain", index=index, entry=quotable(redact(entry)))
    return domain
