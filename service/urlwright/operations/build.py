from collections.abc import Callable
from typing import Annotated, NotRequired, TypedDict

from msgspec import Struct

from urlwright.core.rewrite.build import Additions, build_url
from urlwright.operations.frame.answers import Findings, findings_of
from urlwright.operations.frame.operation import Refusals, Spec, text_operation
from urlwright.operations.frame.options import UrlText
from urlwright.operations.frame.shapes import Many, Rules


class RawPair(TypedDict):
    name: Annotated[str, "The raw name."]
    value: NotRequired[
        Annotated[str | None, Rules(default=None), "The raw value; null writes a bare key."]
    ]


class BuildResponse(Struct, frozen=True):
    url: Annotated[str, "`base` with the additions, and every other byte as it was."]
    findings: Findings


SPEC = Spec(
    "/build",
    "rewrite",
    examples={
        "A database password": {
            "base": "postgres://db.example.com/main",
            "username": "app",
            "password": "p@ss#w/rd",
        },
        "A path and a parameter": {
            "base": "https://example.com/api/v2",
            "segments": ["users", "ann lee"],
            "set_params": [{"name": "next", "value": "/a?b=1"}],
        },
    },
    bad_inputs=Refusals(
        ("invalid-base", "invalid-segment", "invalid-parameter"),
        {"base": "https://example.com/files", "segments": [".."]},
    ),
    main="url",
)


@text_operation("base", SPEC)
def build(
    *,
    username: Annotated[str | None, "The raw username."] = None,
    password: Annotated[str | None, "The raw password."] = None,
    segments: Annotated[Many[str], "Raw path segments to append."] = (),
    remove_params: Annotated[Many[str], "Names of parameters to remove."] = (),
    set_params: Annotated[
        Many[RawPair], "Each replaces the first of its name and drops the rest, or appends."
    ] = (),
    add_params: Annotated[Many[RawPair], "Parameters to append."] = (),
    fragment: Annotated[str | None, "The raw fragment. `/orders?tab=1` stays a route."] = None,
) -> Callable[
    [Annotated[UrlText, "An absolute URL, or a path that starts with one `/`."]], BuildResponse
]:
    """Add raw values to a URL.

    Encodes each value for its place, and leaves every other byte of `base` as it was.
    """
    additions = Additions(
        username=username,
        password=password,
        segments=segments,
        remove_params=remove_params,
        set_params=[(pair["name"], pair.get("value")) for pair in set_params],
        add_params=[(pair["name"], pair.get("value")) for pair in add_params],
        fragment=fragment,
    )

    def apply(base: str) -> BuildResponse:
        url, findings = build_url(base, additions)
        return BuildResponse(url, findings_of(findings))

    return apply
