from collections.abc import Callable
from typing import Annotated

from msgspec import Struct

from urlwright.core.guards.outbound import OutboundGuard
from urlwright.operations.frame.answers import Reason, reason_of
from urlwright.operations.frame.operation import Refusals, Spec, text_operation
from urlwright.operations.frame.options import ALLOW_FORMS, UrlText
from urlwright.operations.frame.shapes import Many, Rules

Port = Annotated[int, Rules(between=(0, 65_535))]


class CheckOutboundResponse(Struct, frozen=True):
    allowed: Annotated[bool, "Whether the server may fetch it."]
    url: Annotated[
        str | None, "The URL to request; null on refusal, or when only the text was judged."
    ]
    normalized: Annotated[str | None, "The form to store; set whenever the URL is allowed."]
    host: Annotated[str | None, "Set whenever the URL parses."]
    addresses: Annotated[
        tuple[str, ...], "Connect to one of these, and never resolve the name again."
    ]
    reason: Annotated[Reason | None, "Null when allowed."]


SPEC = Spec(
    "/check/outbound",
    "guards",
    examples={
        "A public name": {"url": "https://example.com/hook", "addresses": ["93.184.215.14"]},
        "A webhook to store": {
            "url": "HTTPS://Hooks.Example.com:443/a",
            "text_only": True,
            "https_only": True,
        },
        "Loopback in disguise": {"url": "http://0x7f.1/"},
    },
    bad_options=Refusals(
        ("invalid-address", "invalid-network", "invalid-allow-entry", "invalid-base"),
        {"addresses": ["example.com"]},
    ),
    says_no=lambda answer: not answer.allowed,
)


@text_operation("url", SPEC)
def check_outbound(
    *,
    addresses: Annotated[Many[str], "Every address that the host resolved to."] = (),
    text_only: Annotated[bool, "Judge a name with no `addresses` on its text alone."] = False,
    allow: Annotated[
        Many[str] | None,
        f"The only destinations to allow; null leaves the choice open. {ALLOW_FORMS}",
    ] = None,
    allow_networks: Annotated[Many[str], "Non-public networks to allow, in CIDR notation."] = (),
    ports: Annotated[Many[Port] | None, "The only ports to allow; null leaves it open."] = None,
    https_only: Annotated[bool, "Refuse `http`, whatever its port."] = False,
    base: Annotated[
        UrlText | None, "The URL that answered with a redirect, to resolve its `Location`."
    ] = None,
) -> Callable[[Annotated[UrlText, "What the server was asked to fetch."]], CheckOutboundResponse]:
    """May a server fetch this URL?

    Resolve the name and pass every address. Then connect to one of the returned addresses with the
    returned `url`, and ask again at each redirect. Any doubt is a "no", with its `reason`.
    """
    guard = OutboundGuard(allow, allow_networks, ports, addresses, text_only, https_only, base)

    def apply(url: str) -> CheckOutboundResponse:
        verdict = guard.check(url)
        return CheckOutboundResponse(
            verdict.reason is None,
            verdict.url,
            verdict.normalized,
            verdict.host,
            tuple(verdict.addresses),
            reason_of(verdict.reason),
        )

    return apply
