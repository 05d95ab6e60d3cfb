"""The table of operations. The routes, the batch routes and the OpenAPI document come from it."""

from dataclasses import dataclass, replace
from functools import partial

import orjson

from urlwright.api import handlers, requests, responses
from urlwright.api.batch import Serialised, run_batch
from urlwright.api.handlers import Handler, Prepare
from urlwright.api.wording import Json, Wording


@dataclass(frozen=True)
class Operation:
    path: str
    tag: str
    summary: str
    description: str
    request: type[requests.Request]
    response: type[responses.Answer]
    handler: Handler
    # The codes of its 422s.
    refusals: tuple[str, ...]
    # A request that draws one of them.
    refused: Json
    # Requests by title. The contract shows each with the answer that it really gets.
    examples: dict[str, Json]

    def answer(self, request: Json, wording: Wording) -> list[bytes]:
        """Return the JSON answer to a validated request, in one piece or more."""
        answer = self.handler(request, wording)
        return answer if isinstance(answer, Serialised) else [orjson.dumps(answer)]


@dataclass(frozen=True)
class EachText:
    """The handler of an operation on one text, which therefore also has a batch route."""

    field: str
    prepare: Prepare

    def __call__(self, request: Json, wording: Wording) -> object:
        options = request.copy()
        text = options.pop(self.field)
        return self.prepare(options, wording)(text)


_PARSE_FAILURES = ("missing-scheme", "invalid-host", "invalid-port", "invalid-base", "invalid-url")
# The refusals that fail a whole batch rather than one of its inputs.
_BAD_OPTIONS = ("invalid-base", "invalid-domain", "unknown-code")

_SINGLE = (
    Operation(
        "/encode",
        "codec",
        "Percent-encode a value, a whole URL or a form field",
        "Escapes what the mode requires, and warns when the text suggests another mode. In `url` "
        "mode a host is never percent-encoded: an international one becomes Punycode.",
        requests.EncodeRequest,
        responses.EncodeResponse,
        EachText("text", handlers.encode),
        ("invalid-host", "unencodable-character"),
        {"text": "台北", "charset": "windows-1252"},
        {
            "A value": {"text": "Tom & Jerry / 台北"},
            "A whole URL": {"text": "https://例子.台灣/a b?q=茶", "mode": "url"},
        },
    ),
    Operation(
        "/decode",
        "codec",
        "Decode, layer by layer",
        "Removes up to `max_layers` layers of percent-encoding, and shows the text after each.",
        requests.DecodeRequest,
        responses.DecodeResponse,
        EachText("text", handlers.decode),
        ("invalid-escape", "invalid-bytes"),
        {"text": "100%"},
        {
            "Encoded twice": {"text": "caf%25C3%25A9", "max_layers": 4},
            "A legacy charset": {"text": "%A5x%A5_", "charset": "big5"},
        },
    ),
    Operation(
        "/parse",
        "parse",
        "Parse a URL as browsers do",
        "Follows the WHATWG URL Standard, and resolves a relative reference against `base`.",
        requests.ParseRequest,
        responses.Parts,
        EachText("url", handlers.parse),
        _PARSE_FAILURES,
        {"url": "https://example.com:99999/"},
        {
            "An absolute URL": {"url": "https://shop.example.co.uk:8443/a%2Fb?q=red+shoes#top"},
            "A reference": {"url": "../b", "base": "https://example.com/a/page"},
        },
    ),
    Operation(
        "/analyze",
        "audit",
        "Say what is wrong with a URL, where, and how to mend it",
        "Runs every rule of `/rules`. A URL that does not parse is still a 200, with findings "
        "that say why.",
        requests.AnalyzeRequest,
        responses.AnalyzeResponse,
        EachText("url", handlers.analyze),
        ("invalid-base", "invalid-domain", "unknown-code"),
        {"url": "https://example.com/", "ignore": ["paths"]},
        {
            "A hash that cuts the query": {"url": "https://example.com/search?q=C#&page=2"},
            "A look-alike": {"url": "https://paypa1.com/", "protected_domains": ["paypal.com"]},
        },
    ),
    Operation(
        "/canonicalize",
        "rewrite",
        "Give a URL its one spelling",
        "By default it normalises and removes trackers, and never changes which resource is "
        "meant. Everything else is policy. A signed URL keeps working.",
        requests.CanonicalizeRequest,
        responses.CanonicalizeResponse,
        EachText("url", handlers.canonicalize),
        _PARSE_FAILURES,
        {"url": "example.com/pricing"},
        {
            "The defaults": {"url": "HTTPS://Example.com:443/%7Eann?utm_source=mail&page=2"},
            "A site's policy": {
                "url": "http://www.example.com/docs/index.html",
                "force_https": True,
                "www": "remove",
                "drop_index": True,
            },
        },
    ),
    Operation(
        "/query/parse",
        "query",
        "Show how each backend reads a query",
        "Gives what `URLSearchParams`, Go 1.19, PHP 8.2, Rack 3.1 and qs 6.17 produce with their "
        "default settings. A backend that refuses the query has an `error`.",
        requests.QueryParseRequest,
        responses.QueryParseResponse,
        handlers.query_parse,
        ("expands-too-far",),
        {"query": "a" * 2000 + "=" + "," * 2000, "split_commas": True},
        {"A repeated name": {"query": "tags=a&tags=b"}},
    ),
    Operation(
        "/query/build",
        "query",
        "Write JSON as a query that a backend reads back whole",
        "Reads its own output back as `backend` would, and reports any loss as `lossy-query`.",
        requests.QueryBuildRequest,
        responses.QueryBuildResponse,
        handlers.query_build,
        ("too-deep", "expands-too-far", "inexact-number"),
        {"data": {"id": 1e30}},
        {"For PHP": {"data": {"tags": ["a", "b c"], "archived": False}, "backend": "php"}},
    ),
    Operation(
        "/build",
        "rewrite",
        "Add raw values to a URL",
        "Encodes each value for its place, and leaves every other byte of `base` as it was.",
        requests.BuildRequest,
        responses.BuildResponse,
        handlers.build,
        ("invalid-base", "invalid-segment", "invalid-parameter"),
        {"base": "https://example.com/files", "segments": [".."]},
        {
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
    ),
    Operation(
        "/check/redirect",
        "guards",
        "May a site send its visitor to this URL?",
        "By default only a path on the same site passes. Any doubt is a refusal, with status "
        "200. Put `location` in the header, never the text that was checked.",
        requests.CheckRedirectRequest,
        responses.CheckRedirectResponse,
        handlers.check_redirect,
        ("invalid-base", "invalid-allow-entry"),
        {"url": "/", "allow": ["https://*.com"]},
        {
            "A path": {"url": "/account?tab=orders"},
            "Another site": {"url": "//other.example/", "allow": ["https://*.example.com"]},
        },
    ),
    Operation(
        "/check/outbound",
        "guards",
        "May a server fetch this URL?",
        "Resolve the name and pass every address. Then connect to one of the returned addresses "
        "with the returned `url`, and ask again at each redirect. Any doubt is a refusal, with "
        "status 200.",
        requests.CheckOutboundRequest,
        responses.CheckOutboundResponse,
        handlers.check_outbound,
        ("invalid-address", "invalid-network", "invalid-allow-entry"),
        {"url": "https://example.com/", "addresses": ["example.com"]},
        {
            "A public name": {"url": "https://example.com/hook", "addresses": ["93.184.215.14"]},
            "Loopback in disguise": {"url": "http://0x7f.1/"},
        },
    ),
)


def _batch_of(single: Operation, each: EachText) -> Operation:
    example = next(iter(single.examples.values())).copy()
    name = single.request.__name__.removesuffix("Request")
    shared = [code for code in single.refusals if code in _BAD_OPTIONS]
    return replace(
        single,
        path=f"/batch{single.path}",
        tag="batch",
        summary=f"{single.path} for up to 10,000 inputs",
        description=f"Each result is exactly what `{single.path}` answers. One bad input never "
        "fails the rest; a bad shared option fails the request.",
        request=requests.batch_of(single.request, each.field),
        response=responses.batch_of(single.response, f"Batch{name}Response"),
        handler=partial(run_batch, each.prepare, each.field == "url"),
        refusals=(*shared, "expands-too-far") if shared else (),
        refused={"inputs": ["page"], "base": "/docs/"} if shared else {},
        examples={"Two inputs": {"inputs": [example.pop(each.field), "100%"], **example}},
    )


OPERATIONS = (
    *_SINGLE,
    *(
        _batch_of(single, single.handler)
        for single in _SINGLE
        if isinstance(single.handler, EachText)
    ),
)
