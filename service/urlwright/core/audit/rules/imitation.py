"""Hosts that pass for others."""

from collections.abc import Iterator

from urlwright.core.audit import lookalikes
from urlwright.core.audit.rules.registry import Fault, rule
from urlwright.core.audit.subject import Subject
from urlwright.core.syntax import hosts
from urlwright.core.syntax.findings import name_character


@rule("invalid-punycode", "punycode")
def invalid_punycode(subject: Subject) -> Iterator[Fault]:
    if any(label.startswith("xn--") for label in subject.unicode_host.split(".")):
        yield Fault(subject.layout.host)


@rule("mixed-script-host", "punycode")
def mixed_script_host(subject: Subject) -> Iterator[Fault]:
    labels = dict.fromkeys(subject.unicode_host.split("."))
    if label := next(filter(lookalikes.mixes_scripts, labels), None):
        if letter := lookalikes.latin_impostor(label):
            yield Fault(subject.layout.host, None, "letter", {"character": name_character(letter)})
        else:
            yield Fault(subject.layout.host)


@rule("confusable-host", "punycode")
def confusable_host(subject: Subject) -> Iterator[Fault]:
    labels = subject.unicode_host.removesuffix(".").split(".")
    if any(lookalikes.looks_wholly_latin(label, labels[-1]) for label in set(labels)):
        yield Fault(subject.layout.host)


@rule("lookalike-domain", "protected")
def lookalike_domain(subject: Subject) -> Iterator[Fault]:
    if subject.domain and (
        name := subject.protected.imitated_by(subject.domain, subject.typed_host)
    ):
        yield Fault(subject.layout.host, params={"domain": hosts.to_unicode(name)})


def display_host(subject: Subject) -> str | None:
    """Return the host to show a person: Unicode, unless that is what would deceive them."""
    if subject.url is None:
        return None
    if not subject.domain or subject.unicode_host == subject.domain:
        return subject.url.host
    lookalike_rules = (invalid_punycode, mixed_script_host, confusable_host, lookalike_domain)
    deceives = any(next(find(subject), None) for find in lookalike_rules)
    return subject.domain if deceives else subject.unicode_host
