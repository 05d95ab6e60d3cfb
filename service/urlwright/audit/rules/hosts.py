"""Hosts that are not what they seem, or not on the public internet."""

from collections.abc import Iterator

from urlwright.audit import addresses, lookalikes
from urlwright.audit.ambiguity import host_ambiguity
from urlwright.audit.rules.registry import Fault, rule
from urlwright.audit.subject import Subject
from urlwright.codec.percent import unescape
from urlwright.parse.url import Url
from urlwright.syntax import hosts
from urlwright.syntax.findings import name_character
from urlwright.syntax.whitespace import C0_OR_SPACE


@rule("ambiguous-host", "irregular", reads_source=True)
def ambiguous_host(subject: Subject) -> Iterator[Fault]:
    url, layout = subject.url, subject.layout
    if url and (kind := host_ambiguity(subject.source.strip(C0_OR_SPACE), layout, url)):
        # Beyond a backslash lies the host that other parsers see, so the span takes in the rest.
        end = len(subject.text) if kind in ("slashes", "backslash") else layout.tail_start
        start = layout.authority[0] if layout.authority and kind != "slashes" else 0
        yield Fault(subject.cleaned.locate(start, end), variant=kind)


def _network_view(url: Url) -> Url | None:
    """Read the host of `gopher://0x7f.1` or `redis://localhost` as a resolver would."""
    if url.host_type != "opaque":
        return url
    host = hosts.to_ascii(url.host or "")
    return url._replace(scheme="http", host=host) if host else None


@rule("internal-host", "irregular", "special use")
def internal_host(subject: Subject) -> Iterator[Fault]:
    if subject.domain:
        if addresses.is_internal_name(subject.domain):
            yield Fault(subject.layout.host, variant="name")
    elif subject.url and subject.url.host and (url := _network_view(subject.url)):
        address = addresses.literal_address(url)
        # In `myapp://settings` or `s3://bucket` a single label is no machine at all.
        if address is None and addresses.is_special_use(url.host or "") and _is_a_machine(url):
            yield Fault(subject.layout.host, variant="name")
        elif address and not addresses.is_public(address) and _is_an_address(subject):
            yield Fault(subject.layout.host)


def _is_a_machine(url: Url) -> bool:
    return url.host == "localhost" or "." in (url.host or "")


def _is_an_address(subject: Subject) -> bool:
    """A short number in an application's own scheme, as in `myapp://42`, is an identifier."""
    opaque = subject.url is not None and subject.url.host_type == "opaque"
    host = subject.typed_host
    return not (opaque and host.isdigit() and len(host) < 8 and not subject.layout.port)


@rule("obfuscated-ip", "irregular")
def obfuscated_ip(subject: Subject) -> Iterator[Fault]:
    url = subject.url
    if not url or url.host_type != "ipv4" or not subject.layout.host:
        return
    if unescape(subject.typed_host).removesuffix(".") != url.host:
        yield Fault(subject.layout.host, url.host, params={"address": url.host})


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
