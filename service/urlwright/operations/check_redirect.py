from collections.abc import Callable
from typing import Annotated

from msgspec import Struct

from urlwright.core.guards.redirect import RedirectGuard
from urlwright.operations.frame.answers import Reason, reason_of
from urlwright.operations.frame.operation import Refusals, Spec, text_operation
from urlwright.operations.frame.options import ALLOW_FORMS, UrlText
from urlwright.operations.frame.shapes import Many


class CheckRedirectResponse(Struct, frozen=True):
    allowed: Annotated[bool, "Whether the site may redirect there."]
    location: Annotated[str | None, "What to put in the `Location` header; null on refusal."]
    reason: Annotated[Reason | None, "Null when allowed."]


SPEC = Spec(
    "/check/redirect",
    "guards",
    examples={
        "A path": {"url": "/account?tab=orders"},
        "Another site": {"url": "//other.example/", "allow": ["https://*.example.com"]},
    },
    bad_options=Refusals(("invalid-base", "invalid-allow-entry"), {"allow": ["https://*.com"]}),
    main="location",
    says_no=lambda answer: not answer.allowed,
)


@text_operation("url", SPEC)
def check_redirect(
    *,
    base: Annotated[UrlText | None, "The site's own URL. Its origin is allowed."] = None,
    allow: Annotated[
        Many[str],
        f"Other destinations to allow. {ALLOW_FORMS} On `localhost`, `127.0.0.1` or `[::1]`, the "
        "port may be `*`.",
    ] = (),
    exact: Annotated[
        bool, "For OAuth: `url` must equal an entry of `allow` byte for byte."
    ] = False,
    allow_line_breaks: Annotated[
        bool, "Let `%0A` and `%0D` pass in the query, as single sign-on payloads need."
    ] = False,
) -> Callable[[Annotated[UrlText, "Where the visitor asked to go."]], CheckRedirectResponse]:
    """May a site send its visitor to this URL?

    By default only a path on the same site passes. Any doubt is a "no", with its `reason`. Put
    `location` in the header, never the text that was checked.
    """
    guard = RedirectGuard(base, allow, exact, allow_line_breaks)

    def apply(url: str) -> CheckRedirectResponse:
        location, reason = guard.check(url)
        return CheckRedirectResponse(reason is None, location, reason_of(reason))

    return apply
