"""The OpenAPI document, shaped so that client generators take it as it is."""

import re
from functools import cache
from typing import Any

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import fields

from urlwright import __version__
from urlwright.api import problems, responses
from urlwright.api.fields import Choice
from urlwright.api.operations import OPERATIONS, Operation
from urlwright.api.problems import ProblemError
from urlwright.api.turns import BODY_SECONDS
from urlwright.api.validation import Loader
from urlwright.api.wording import ENGLISH, Json
from urlwright.syntax import limits
from urlwright.syntax.findings import RefusalError

_DESCRIPTION = """\
Encodes, parses, builds, canonicalizes and audits URLs. The service is stateless, and never opens \
a connection, resolves a name or logs a caller's input.

Requests are closed and strict, and `null` for an optional field means its default. Every field \
of an answer is always present. Later releases may add fields and codes. Spans count code points. \
Messages follow `Accept-Language`: English, or Traditional Chinese for any `zh` tag. Every error \
is an RFC 9457 problem document. Every answer carries an `X-Request-ID`, your own if you send one.
"""
_TAGS = {
    "codec": "Percent-encoding and decoding.",
    "parse": "URLs as browsers read them.",
    "audit": "Findings, each with its place and its fix.",
    "rewrite": "Changing a URL without breaking it.",
    "query": "Queries as each backend reads them.",
    "guards": "Verdicts against open redirects and server-side request forgery.",
    "batch": "The same answers, many to a request.",
    "service": "About the service itself.",
}
# The problems that any operation may answer, each with an example.
_PROBLEMS = {
    "`invalid-json`, `invalid-request` or `bad-request`.": ProblemError("invalid-json.empty"),
    "`request-timeout`: the body did not arrive in time.": ProblemError(
        "request-timeout", seconds=BODY_SECONDS
    ),
    "`body-too-large`: the body is over 2 MiB.": ProblemError(
        "body-too-large", limit=limits.BODY_BYTES
    ),
    "`unsupported-media-type`: the body is not JSON.": ProblemError("unsupported-media-type"),
    "`unavailable`: too many large requests are running.": ProblemError("unavailable"),
}
_LANGUAGE = {
    "name": "Accept-Language",
    "description": "The language of messages: `en`, or `zh-TW` for any `zh` tag.",
    "schema": {"type": "string"},
}


@cache
def contract() -> Json:
    plugin = MarshmallowPlugin()
    spec = APISpec(
        "urlwright",
        __version__,
        "3.1.0",
        [plugin],
        info={"description": _DESCRIPTION},
        servers=[{"url": "/", "description": "Where this document was served from."}],
        tags=[{"name": name, "description": text} for name, text in _TAGS.items()],
    )
    enums: dict[str, Json] = {}
    assert plugin.converter is not None
    plugin.converter.add_attribute_function(
        lambda _, field, ret: _for_generators(field, ret, enums)
    )
    spec.components.parameter("AcceptLanguage", "header", _LANGUAGE)
    shared: dict[str, str] = {}
    for description, error in _PROBLEMS.items():
        example = problems.document(error, ENGLISH)
        name = shared[str(example["status"])] = f"Problem{example['status']}"
        spec.components.response(name, _problem(description, example))
    for operation in OPERATIONS:
        spec.path(operation.path, operations={"post": _post(operation, shared)})
    metrics = {"text/plain": {"schema": {"type": "string"}}}
    for path, name, summary, content in (
        ("/healthz", "health", "Say that the service is up", _json(responses.Health)),
        ("/rules", "rules", "List every finding code", _json(responses.Rules)),
        ("/metrics", "metrics", "Prometheus metrics, summed over all workers", metrics),
    ):
        get: Json = {"operationId": name, "tags": ["service"], "summary": summary}
        if path == "/rules":
            get["parameters"] = ["AcceptLanguage"]
        get["responses"] = {"200": {"description": "The answer.", "content": content}}
        spec.path(path, operations={"get": get})
    for name, enum in enums.items():
        spec.components.schema(name, enum)
    # A trip through JSON leaves plain data, with no shared objects for YAML to alias.
    document: Json = orjson.loads(orjson.dumps(spec.to_dict()))
    return dict.fromkeys(("openapi", "info", "servers", "tags", "paths")) | document


@cache
def contract_yaml() -> str:
    return yaml.safe_dump(contract(), sort_keys=False, allow_unicode=True, width=100)


def _for_generators(field: fields.Field[Any], schema: Json, enums: dict[str, Json]) -> Json:
    """Mend a field's schema in place. apispec merges what this returns, which is nothing."""
    if "default" in schema and schema["default"] is None:
        del schema["default"]
    if isinstance(field, Choice):
        # An inline nullable enum with a default breaks the generated Go client.
        enums[field.schema_name] = {"type": "string", "enum": field.choices}
        reference = {"$ref": f"#/components/schemas/{field.schema_name}"}
        del schema["type"]
        schema |= {"anyOf": [reference, {"type": "null"}]} if field.allow_none else reference
    elif "additionalProperties" in field.metadata:
        schema["additionalProperties"] = True
    return {}


def _json(schema: object, examples: dict[str, object] | None = None) -> Json:
    media: Json = {"schema": schema}
    if examples:
        media["examples"] = {
            re.sub(r"\W+", "-", title.lower()): {"summary": title, "value": value}
            for title, value in examples.items()
        }
    return {"application/json": media}


def _answer(operation: Operation, request: Json) -> object:
    loaded = Loader(operation.request).load(request)
    try:
        return orjson.loads(b"".join(operation.answer(loaded, ENGLISH)))
    except RefusalError as refusal:
        return problems.document(refusal, ENGLISH)


def _post(operation: Operation, shared_problems: dict[str, str]) -> Json:
    answers = {title: _answer(operation, request) for title, request in operation.examples.items()}
    outcomes: Json = {
        "200": {"description": "The answer.", "content": _json(operation.response, answers)},
        **shared_problems,
    }
    if operation.refusals:
        codes = ", ".join(f"`{code}`" for code in operation.refusals)
        description = f"It fits the schema but cannot be processed: {codes}."
        outcomes["422"] = _problem(description, _answer(operation, operation.refused))
    first, *rest = operation.path.strip("/").split("/")
    return {
        "operationId": first + "".join(map(str.title, rest)),
        "tags": [operation.tag],
        "summary": operation.summary,
        "description": operation.description,
        "parameters": ["AcceptLanguage"],
        "requestBody": {
            "required": True,
            "content": _json(operation.request, dict(operation.examples)),
        },
        "responses": dict(sorted(outcomes.items())),
    }


def _problem(description: str, example: object) -> Json:
    content = {problems.MEDIA_TYPE: {"schema": responses.Problem, "example": example}}
    return {"description": description, "content": content}
