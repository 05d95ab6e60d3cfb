"""Marshmallow fields that accept exactly what their JSON Schema does.

An error message here is a key of the catalogue, then perhaps a space and one argument.
"""

import re
from collections.abc import Collection
from typing import Any

from marshmallow import fields, missing, validate

from urlwright.syntax import limits

Options = Any


def described(
    description: str, default: object = missing, **metadata: object
) -> dict[str, Options]:
    """Return the arguments for a field that is required, unless it has a default."""
    optional = default is not missing
    return {
        "required": not optional,
        "allow_none": optional,
        "load_default": default,
        "metadata": {"description": description, **metadata},
    }


def _errors(expected: str) -> dict[str, Any]:
    return {"required": "required", "null": expected, "invalid": expected, "type": expected}


class Text(fields.String):
    default_error_messages = _errors("string")


class UrlText(Text):
    def __init__(self, **options: Options) -> None:
        too_long = f"too-long {limits.URL_LENGTH}"
        super().__init__(validate=validate.Length(max=limits.URL_LENGTH, error=too_long), **options)


class Punctuation(Text):
    PATTERN = r"^[!-$&-/:-@\[-`{-~]*$"
    default_error_messages = _errors("punctuation")

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not isinstance(value, str) or not re.fullmatch(self.PATTERN, value):
            raise self.make_error("invalid")
        return value


class Choice(Text):
    """One of a few strings. `schema_name` names its enum in the contract."""

    def __init__(self, schema_name: str, choices: Collection[str], **options: Options) -> None:
        self.schema_name = schema_name
        self.choices = list(choices)
        super().__init__(error_messages=_errors(f"choice {', '.join(choices)}"), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if value not in self.choices:
            raise self.make_error("invalid")
        return str(value)


class Flag(fields.Boolean):
    """Stock `Boolean` would take `1` and `"yes"`."""

    default_error_messages = _errors("boolean")

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Count(fields.Integer):
    """Stock `Integer` takes `"2"`, or when strict refuses `2.0`, which JSON Schema allows."""

    def __init__(self, lowest: int, highest: int, **options: Options) -> None:
        expected = f"integer {lowest}–{highest}"
        in_range = validate.Range(lowest, highest, error=expected)
        super().__init__(validate=in_range, error_messages=_errors(expected), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if type(value) not in (int, float) or value != int(value):
            raise self.make_error("invalid")
        return int(value)


class Entries(fields.List[Any]):
    """A list whose length is checked before its items, so that a huge one is refused at once."""

    default_error_messages = _errors("list")

    def __init__(
        self, inner: fields.Field[Any], most: int = limits.LIST_ENTRIES, **options: Options
    ) -> None:
        self._within_limit = validate.Length(max=most, error=f"too-many {most}")
        super().__init__(inner, validate=self._within_limit, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        self._within_limit(value)
        # Plain strings need no trip through the inner field, which matters for a batch.
        if type(self.inner) is Text and set(map(type, value)) <= {str}:
            return value
        return super()._deserialize(value, *args, **kwargs)


class Record(fields.Nested):
    default_error_messages = _errors("object")


class Data(fields.Dict):
    default_error_messages = _errors("object")
