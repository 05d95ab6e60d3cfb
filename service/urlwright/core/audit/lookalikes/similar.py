"""Hosts that borrow a protected name without disguising it: `similar-domain`."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from typing import Literal, NamedTuple

from urlwright.core.audit.lookalikes.names import LONGEST_LABEL, Name
from urlwright.core.audit.lookalikes.slips import Slips

# Shorter names are one slip away from too many words.
_SHORTEST = 5
# Of a hyphenated name that is sought inside a label, which bounds the work per word.
_MOST_WORDS = 4


class Likeness(NamedTuple):
    domain: str
    how: Literal["slip", "suffix", "word"]


class SimilarNames:
    def __init__(self, protected: Mapping[str, Name]) -> None:
        self._sites = {(name.owner, name.suffix) for name in protected.values()}
        self._owners = {name.owner for name in protected.values()}
        self._by_looks: dict[str, str] = {}
        self._slips: dict[str, Slips] = defaultdict(Slips)
        for domain, name in protected.items():
            if _SHORTEST <= len(name.owner) <= LONGEST_LABEL:
                self._by_looks.setdefault(name.owners_looks, domain)
                for spelling in dict.fromkeys((name.owner, name.owners_looks)):
                    self._slips[name.suffix].add(spelling, domain)
        self._first_words = {looks.partition("-")[0] for looks in self._by_looks}

    def find(self, host: Name) -> Likeness | None:
        owner, looks = host.owner, host.owners_looks
        # `www.bank.com` is no imitation of `login.bank.com`.
        if not owner or (owner, host.suffix) in self._sites:
            return None
        if domain := self._by_looks.get(looks):
            return Likeness(domain, "suffix")
        # By its looks too, so that a disguise does not count as a second slip.
        if slips := self._slips.get(host.suffix):
            for spelling in dict.fromkeys((owner, looks)):
                if domain := slips.find(spelling):
                    return Likeness(domain, "slip")
        chosen = slice(-host.suffix_size - 1, None, -1)
        for label, looks in zip(host.labels[chosen], host.looks[chosen], strict=False):
            # A subdomain that is just the name is more often about it: `apple.stackexchange.com`.
            if label not in self._owners and (domain := self._among(looks.split("-"))):
                return Likeness(domain, "word")
        return None

    def _among(self, words: list[str]) -> str | None:
        for start, word in enumerate(words):
            if word in self._first_words:
                for run in accumulate(words[start : start + _MOST_WORDS], "{}-{}".format):
                    if run in self._by_looks:
                        return self._by_looks[run]
        return None
