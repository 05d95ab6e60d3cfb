"""Hosts that parsers read differently, or not on the public internet."""

from collections.abc import Iterator

from urlwright.core.audit.rules.registry import Fault, rule
from urlwright.core.audit.subject import Subject
from urlwright.core.codec.percent import unescape
from urlwright.core.parse import addresses
from urlwright.core.parse.ambiguity import host_ambiguity
from urlwright.core.parse.url import Url
from urlwright.core.syntax import hosts
from urlwright.core.syntax.whitespace import C0_OR_SPACE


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
