"""Hosts that borrow a protected name without disguising it: `similar-domain`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from urlwright.core.audit.lookalikes.confusables import skeleton
from urlwright.core.audit.lookalikes.names import Name
from urlwright.core.audit.lookalikes.slips import Slips

# Shorter names are one slip away from too many words.
_SHORTEST = 5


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
            if len(name.owner) >= _SHORTEST:
                looks = skeleton(name.owner)
                self._by_looks.setdefault(looks, domain)
                for spelling in dict.fromkeys((name.owner, looks)):
                    self._slips[name.suffix].add(spelling, domain)
        self._sizes = sorted({looks.count("-") + 1 for looks in self._by_looks}, reverse=True)

    def find(self, host: Name) -> Likeness | None:
        owner = host.owner
        # `www.bank.com` is no imitation of `login.bank.com`.
        if not owner or (owner, host.suffix) in self._sites:
            return None
        looks = skeleton(owner)
        if domain := self._by_looks.get(looks):
            return Likeness(domain, "suffix")
        if slips := self._slips.get(host.suffix):
            # By its looks too, so that a disguise does not count as a second slip.
            for spelling in dict.fromkeys((owner, looks)):
                if domain := slips.find(spelling):
                    return Likeness(domain, "slip")
        # A subdomain that is just the name is more often about it, as `apple.stackexchange.com` is.
        for label in reversed(host.chosen):
            if label not in self._owners:
                for words in self._runs_of_words(looks if label is owner else skeleton(label)):
                    if domain := self._by_looks.get(words):
                        return Likeness(domain, "word")
        return None

    def _runs_of_words(self, label: str) -> Iterator[str]:
        """Yield each word of a label, and as many in a row as a protected name has."""
        words = label.split("-")
        for size in self._sizes:
            for start in range(len(words) - size + 1):
                yield "-".join(words[start : start + size])
