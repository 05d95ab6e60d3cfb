"""The JSON Schemas of requests and answers, shaped so that client generators take them."""

import inspect
from typing import Any

from apispec import APISpec
from marshmallow import fields

from urlwright.operations.frame.answers import hints_of
from urlwright.operations.frame.fields import Choice, Data
from urlwright.operations.frame.shapes import Shape, shape_of

Json = dict[str, Any]

_TYPES = {"text": "string", "flag": "boolean", "number": "integer", "list": "array"}


def _reference(name: str, nullable: bool = False) -> Json:
    reference = {"$ref": f"#/components/schemas/{name}"}
    return {"anyOf": [reference, {"type": "null"}]} if nullable else reference


def mend_request_field(spec: APISpec, field: fields.Field[Any], schema: Json) -> Json:
    """Mend a field's schema in place. apispec merges what this returns, which is nothing."""
    if "default" in schema and schema["default"] is None:
        del schema["default"]
    if isinstance(field, Choice):
        # An inline nullable enum with a default breaks the generated Go client.
        if field.schema_name not in spec.components.schemas:
            kind = "string" if isinstance(field.choices[0], str) else "integer"
            spec.components.schema(field.schema_name, {"type": kind, "enum": field.choices})
        schema.pop("type", None)
        schema |= _reference(field.schema_name, field.allow_none)
    elif isinstance(field, Data):
        schema["additionalProperties"] = True
    return {}


def answer_schema(spec: APISpec, answer: type) -> Json:
    """Add an answer, and all that it holds, to the components, and return a reference to it."""
    name = answer.__name__
    if name not in spec.components.schemas:
        hints = hints_of(answer)
        parameters = inspect.signature(answer).parameters.values()
        optional = {it.name for it in parameters if it.default is not it.empty}
        schema = {
            "type": "object",
            **({"description": answer.__doc__} if answer.__doc__ else {}),
            "properties": {key: _property(spec, shape_of(hint)) for key, hint in hints.items()},
            "required": sorted(hints.keys() - optional),
            # Open to new fields, so that generated clients survive later releases.
            "additionalProperties": True,
        }
        spec.components.schema(name, schema)
    return _reference(name)


def _property(spec: APISpec, shape: Shape) -> Json:
    described = {"description": shape.description} if shape.description else {}
    if shape.kind == "record":
        answer_schema(spec, shape.record)
        return described | _reference(shape.record.__name__, shape.nullable)
    kind = _TYPES.get(shape.kind, "object")
    schema: Json = {"type": [kind, "null"] if shape.nullable else kind, **described}
    if shape.kind in ("list", "object"):
        key = "items" if shape.kind == "list" else "additionalProperties"
        schema[key] = _property(spec, shape.item) if shape.item else True
    return schema
