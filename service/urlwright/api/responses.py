"""What each operation answers. These schemas describe the answers; `handlers` builds them."""

from typing import Any

from marshmallow import INCLUDE, Schema, fields

from urlwright.rewrite.canonical import CHANGES


class Answer(Schema):
    class Meta:
        # Open to new fields, so that generated clients survive later releases.
        unknown = INCLUDE


def _always(description: str, nullable: bool = False, **metadata: object) -> dict[str, Any]:
    return {
        "required": True,
        "allow_none": nullable,
        "metadata": {"description": description, **metadata},
    }


def _text(description: str, nullable: bool = False) -> fields.String:
    return fields.String(**_always(description, nullable))


def _one(schema: type[Schema], description: str, nullable: bool = False) -> fields.Nested:
    return fields.Nested(schema, **_always(description, nullable))


def _many(item: type[Schema] | None, description: str) -> fields.List[Any]:
    return fields.List(fields.Nested(item) if item else fields.String(), **_always(description))


class Span(Answer):
    """Code points, half-open, into the text that the caller sent."""

    start = fields.Integer(**_always("The first code point."))
    end = fields.Integer(**_always("One past the last."))


class Finding(Answer):
    code = _text("A code from `/rules`. Later releases may add codes.")
    severity = _text("`error` (broken or dangerous), `warning` (probably a mistake) or `info`.")
    message = _text("For people, in the language of `Accept-Language`.")
    span = _one(Span, "Where the fault is; null when no single input text holds it.", True)
    fix = _text("On the first of a code: the whole input with every such fault mended.", True)


def _findings() -> fields.List[Any]:
    return _many(Finding, "Worst first, then in the order of the text.")


class Pair(Answer):
    name = _text("Form-decoded.")
    value = _text('Form-decoded; null for `flag` and "" for `flag=`.', True)


class EncodeResponse(Answer):
    encoded = _text("With upper-case hex digits.")
    findings = _findings()


class DecodeResponse(Answer):
    decoded = _text("The text after the last pass.")
    layers = _many(None, "The text after each pass that decoded an escape.")
    findings = _findings()


class Parts(Answer):
    href = _text("The URL as the WHATWG URL Standard serialises it.")
    origin = _text("Null when it is opaque.", True)
    scheme = _text("Without the colon.")
    username = _text("Decoded; null when empty.", True)
    password = _text("Decoded; null when empty.", True)
    host = _text('ASCII, IPv6 in brackets; null when there is none, "" for `file:///`.', True)
    host_type = _text("`domain`, `ipv4`, `ipv6` or `opaque`; null without a host.", True)
    unicode_host = _text("For a domain, with its Punycode decoded.", True)
    public_suffix = _text("For a domain, from the Public Suffix List, in ASCII.", True)
    registrable_domain = _text("The public suffix and one more label, in ASCII.", True)
    port = fields.Integer(**_always("Null when absent or the scheme's default.", True))
    path = _text("Still encoded.")
    segments = _many(None, "The path's segments, each decoded; none for an opaque path.")
    query = _text('Still encoded, without `?`; null when absent and "" when empty.', True)
    params = _many(Pair, "The query's pairs, in order.")
    fragment = _text('Still encoded, without `#`; null when absent and "" when empty.', True)


class Spans(Answer):
    scheme = _one(Span, "Without the colon.", True)
    userinfo = _one(Span, "Without the `@`.", True)
    host = _one(Span, "With the brackets of an IPv6 address.", True)
    port = _one(Span, "Without the colon.", True)
    path = _one(Span, "With its leading slash.", True)
    query = _one(Span, "Without the `?`.", True)
    fragment = _one(Span, "Without the `#`.", True)


class NestedUrl(Answer):
    param = _text("The name of the parameter that carries it.")
    url = _text("Decoded once per level.")
    depth = fields.Integer(**_always("From 1 to 5."))


class AnalyzeResponse(Answer):
    parts = _one(Parts, "Null when `url` does not parse.", True)
    spans = _one(Spans, "Where each part stands in `url`, even when it does not parse.")
    canonical = _text("What `/canonicalize` gives with its defaults.", True)
    redacted = _text("The input for a log line. No other field is redacted.")
    display_host = _text("The Unicode host, or its `xn--` form when it could deceive.", True)
    nested = _many(NestedUrl, "Query values that are http(s) URLs, outermost first.")
    destination = _text("The http(s) target behind a chain of known link wrappers.", True)
    findings = _findings()


class CanonicalizeResponse(Answer):
    url = _text("The canonical URL.")
    changes = _many(None, f"The steps that altered it, among: {', '.join(CHANGES)}.")
    redirect_to = _text("The 301 target, when a structural step applied.", True)
    link_element = _text("The canonical link, when parameters were removed or sorted.", True)
    findings = _findings()


class Reading(Answer):
    value = fields.Dict(
        **_always(
            "What the parser produces; null when it refuses.", True, additionalProperties=True
        )
    )
    error = _text("Why it refuses.", True)


class QueryParseResponse(Answer):
    params = _many(Pair, "The pairs, in order.")
    readings = fields.Dict(values=fields.Nested(Reading), **_always("By backend."))
    findings = _findings()


class QueryBuildResponse(Answer):
    query = _text("Without a leading `?`.")
    findings = _findings()


class BuildResponse(Answer):
    url = _text("`base` with the additions, and every other byte as it was.")
    findings = _findings()


class Reason(Answer):
    code = _text(
        "`control-character`, `ambiguous-host`, `invalid-url`, `scheme-not-allowed`, `userinfo`, "
        "`internal-host`, `port-not-allowed`, `not-allowed` or `addresses-required`."
    )
    message = _text("For people, in the language of `Accept-Language`.")


class CheckRedirectResponse(Answer):
    allowed = fields.Boolean(**_always("Whether the site may redirect there."))
    location = _text("What to put in the `Location` header; null on refusal.", True)
    reason = _one(Reason, "Null when allowed.", True)


class CheckOutboundResponse(Answer):
    allowed = fields.Boolean(**_always("Whether the server may fetch it."))
    url = _text("The URL to request; null on refusal, or when only the text was judged.", True)
    host = _text("Set whenever the URL parses.", True)
    addresses = _many(None, "Connect to one of these, and never resolve the name again.")
    reason = _one(Reason, "Null when allowed.", True)


class BatchError(Answer):
    index = fields.Integer(**_always("The input's position."))
    code = _text("What the single operation's 422 would say, or `too-long`.")
    detail = _text("The cause and the remedy.")
    span = _one(Span, "Where in that input.", True)


def batch_of(single: type[Answer], name: str) -> type[Answer]:
    results = fields.List(
        fields.Nested(single, allow_none=True),
        **_always("One for each input, in order; null where `errors` has an entry."),
    )
    errors = _many(BatchError, "The inputs that could not be processed.")
    return type(name, (Answer,), {"results": results, "errors": errors})


class Health(Answer):
    status = _text("`ok`.")
    version = _text("The release. Findings and canonical forms can change with it.")


def _request(description: str) -> fields.Dict:
    return fields.Dict(**_always(description, additionalProperties=True))


class RuleExample(Answer):
    route = _text("Where to post the two requests.")
    draws = _request("A request that draws the finding.")
    mended = _request("The same, changed so that it does not.")


class Rule(Answer):
    code = _text("As it appears in findings and in `ignore`.")
    family = _text("`structure`, `encoding`, `query`, `security` or `path-design`.")
    severity = _text("The usual severity.")
    title = _text("A few words.")
    description = _text("Why it matters.")
    example = _one(RuleExample, "An input that draws it, and the mended one.")


class Rules(Answer):
    rules = _many(Rule, "Every finding code.")


class FieldError(Answer):
    pointer = _text("A JSON Pointer into the request.")
    detail = _text("What that field must be.")


class Problem(Answer):
    """An RFC 9457 problem document."""

    type = _text("`urn:urlwright:problem:` and the code.")
    title = _text("A few words, the same for every problem with this code.")
    status = fields.Integer(**_always("The HTTP status."))
    detail = _text("The cause and the remedy.")
    code = _text("What to branch on. It never changes with the language.")
    errors = fields.List(
        fields.Nested(FieldError), metadata={"description": "With `invalid-request`: at most 20."}
    )
    span = fields.Nested(
        Span, allow_none=True, metadata={"description": "With status 422: where the cause is."}
    )
