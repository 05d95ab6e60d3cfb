"""A host as a reader takes it apart: subdomains, its owner's name, and a public suffix."""

from typing import NamedTuple

from urlwright.core.syntax import hosts

# No name in the DNS has more.
_MOST_LABELS = 127


class Name(NamedTuple):
    # In Unicode. The last ones are those of `suffix`.
    labels: list[str]
    # In ASCII.
    suffix: str

    @classmethod
    def of(cls, domain: str) -> "Name":
        """Take apart a lower-case ASCII domain that has no final dot."""
        kept = ".".join(domain.rsplit(".", _MOST_LABELS)[-_MOST_LABELS:])
        suffix = hosts.site_of(kept)[0] or kept.rpartition(".")[2]
        return cls(hosts.to_unicode(kept).split("."), suffix)

    @property
    def suffix_size(self) -> int:
        return self.suffix.count(".") + 1

    @property
    def chosen(self) -> list[str]:
        """The labels before the suffix, which the owner chose."""
        return self.labels[: -self.suffix_size]

    @property
    def owner(self) -> str:
        """The label that was registered. A suffix alone has none."""
        return "".join(self.chosen[-1:])
