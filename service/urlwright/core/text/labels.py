"""A link whose visible text names another site than the one it leads to."""

from collections.abc import Iterable

from urlwright.core.parse.parser import ABSOLUTE
from urlwright.core.parse.url import Url
from urlwright.core.rewrite import wrappers
from urlwright.core.syntax import hosts, limits
from urlwright.core.syntax.findings import Finding, finding, quotable
from urlwright.core.syntax.spans import Span
from urlwright.core.text import prose

# A label is still a URL with these around it.
_AROUND = " .,:;!?…\"'“”‘’<>()[]「」（）。"
_INVISIBLE = dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])


def misleading_label(
    labels: Iterable[str], url: Url, destination: Url | None, host: Span | None
) -> Finding | None:
    for label in labels:
        shown = _url_in(label)
        named = shown and _site(shown)
        if not shown or not named:
            continue
        real = {_site(it) for it in (url, destination) if it}
        # A mail gateway wraps the label as well as the link.
        chain = wrappers.follow(shown.href, shown)
        if named not in real and not (
            chain and chain.destination and _site(chain.destination) in real
        ):
            return finding("misleading-label", host, site=quotable(named))
    return None


def _url_in(label: str) -> Url | None:
    """Return the URL that a label is, as a whole."""
    if "." not in label and "://" not in label:
        return None
    text = label.translate(_INVISIBLE).strip(_AROUND)
    if " " in text or len(text) > limits.URL_LENGTH:
        return None
    start, end, lacks = next(prose.links_in(text, bare_domains=True), (None, 0, ""))
    # Stripping may have taken a bracket that the URL opened, but no letter.
    if start != 0 or any(map(str.isalnum, text[end:])):
        return None
    return ABSOLUTE.try_parse(lacks + text[:end])


def _site(url: Url) -> str | None:
    """Return the registrable domain, which for `mailto:` is that of the address."""
    host = hosts.to_ascii(url.path.rpartition("@")[2]) if url.scheme == "mailto" else url.host
    if not host:
        return None
    is_name = url.host_type not in ("ipv4", "ipv6")
    return (is_name and hosts.registrable_domain(host.lower())) or host
