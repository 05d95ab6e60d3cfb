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
from urlwright.api.validation import Loader
from urlwright.api.wording import ENGLISH, Json

_DESCRIPTION = """\
Encodes, parses, builds, canonicalizes and audits URLs. The service is stateless, and never opens \
a connection, resolves a name or logs a caller's input.

Requests are closed and strict, and `null` for an optional field means its default. Every field \
of an answer is always present. Later releases may add fields and codes. Spans count code points. \
Messages follow `Accept-Language`: English, or Traditional Chinese for any `zh` tag. Every error \
is an RFC 9457 problem document.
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
_PROBLEMS = {
    "400": "`invalid-json`, `invalid-request` or `bad-request`.",
    "408": "`request-timeout`: the body did not arrive in time.",
    "413": "`body-too-large`: the body is over 2 MiB.",
    "415": "`unsupported-media-type`: the body is not `application/json`.",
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
    for operation in OPERATIONS:
        spec.path(operation.path, operations={"post": _post(operation)})
    metrics = {"text/plain": {"schema": {"type": "string"}}}
    for path, name, summary, content in (
        ("/healthz", "health", "Say that the service is up", _json(responses.Health)),
        ("/rules", "rules", "List every finding code", _json(responses.Rules)),
        ("/metrics", "metrics", "Prometheus metrics, summed over all workers", metrics),
    ):
        answers = {"200": {"description": "The answer.", "content": content}}
        get = {"operationId": name, "tags": ["service"], "summary": summary, "responses": answers}
        spec.path(path, operations={"get": get})
    for name, enum in enums.items():
        spec.components.schema(name, enum)
    return _plain(spec.to_dict())


def _plain(value: object) -> Json:
    """A trip through JSON leaves plain data, with no shared objects for YAML to alias."""
    plain: Json = orjson.loads(orjson.dumps(value))
    return plain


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


def _post(operation: Operation) -> Json:
    loader = Loader(operation.request)
    answers: dict[str, object] = {
        title: orjson.loads(b"".join(operation.answer(loader.load(request), ENGLISH)))
        for title, request in operation.examples.items()
    }
    failures = _PROBLEMS.copy()
    if operation.refusals:
        codes = ", ".join(f"`{code}`" for code in operation.refusals)
        failures["422"] = f"It fits the schema but cannot be processed: {codes}."
    first, *rest = operation.path.strip("/").split("/")
    return {
        "operationId": first + "".join(map(str.title, rest)),
        "tags": [operation.tag],
        "summary": operation.summary,
        "description": operation.description,
        "requestBody": {
            "required": True,
            "content": _json(operation.request, dict(operation.examples)),
        },
        "responses": {
            "200": {"description": "The answer.", "content": _json(operation.response, answers)},
            **{status: _problem(description) for status, description in failures.items()},
        },
    }


def _problem(description: str) -> Json:
    content = {problems.MEDIA_TYPE: {"schema": responses.Problem}}
    return {"description": description, "content": content}
