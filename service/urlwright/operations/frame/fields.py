"""Marshmallow fields that accept exactly what their JSON Schema does.

An error message here names a variant of the message `field`, then perhaps a space and an argument.
"""

import re
from collections.abc import Collection
from typing import Any

from marshmallow import ValidationError, fields, validate


def _errors(expected: str) -> dict[str, Any]:
    return {"required": "required", "null": expected, "invalid": expected, "type": expected}


class Text(fields.String):
    default_error_messages = _errors("string")

    def __init__(self, longest: int | None = None, **options: Any) -> None:
        within_limit = longest and validate.Length(max=longest, error=f"too-long {longest}")
        super().__init__(validate=within_limit or None, **options)


class Patterned(Text):
    def __init__(self, pattern: str, expected: str, **options: Any) -> None:
        self._pattern = re.compile(pattern)
        options["metadata"]["pattern"] = pattern
        super().__init__(error_messages=_errors(expected), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not isinstance(value, str) or not self._pattern.fullmatch(value):
            raise self.make_error("invalid")
        return value


class Choice(fields.Raw):
    """One of a few strings or numbers. `schema_name` names its enum in the contract."""

    def __init__(self, schema_name: str, choices: Collection[str | int], **options: Any) -> None:
        self.schema_name = schema_name
        self.choices = list(choices)
        expected = f"choice {', '.join(map(str, choices))}"
        super().__init__(error_messages=_errors(expected), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str | int:
        if value not in self.choices:
            raise self.make_error("invalid")
        return self.choices[self.choices.index(value)]


class Flag(fields.Boolean):
    """Stock `Boolean` would take `1` and `"yes"`."""

    default_error_messages = _errors("boolean")

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Count(fields.Integer):
    """Stock `Integer` takes `"2"`, or when strict refuses `2.0`, which JSON Schema allows."""

    def __init__(self, between: tuple[int, int] | None, **options: Any) -> None:
        expected = "integer {}–{}".format(*between) if between else "whole-number"
        in_range = between and validate.Range(*between, error=expected)
        super().__init__(validate=in_range, error_messages=_errors(expected), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if isinstance(value, str):
            raise ValidationError(f"text-for-{self.error_messages['invalid']}")
        if type(value) not in (int, float) or value != int(value):
            raise self.make_error("invalid")
        return int(value)


class Entries(fields.List[Any]):
    """A list whose length is checked before its items, so that a huge one is refused at once."""

    default_error_messages = _errors("list")

    def __init__(self, inner: fields.Field[Any], most: int, **options: Any) -> None:
        self._within_limit = validate.Length(max=most, error=f"too-many {most}")
        super().__init__(inner, validate=self._within_limit, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        self._within_limit(value)
        # Plain strings need no trip through the inner field, which matters for a batch.
        if (
            type(self.inner) is Text
            and not self.inner.validators
            and set(map(type, value)) <= {str}
        ):
            return value
        return super()._deserialize(value, *args, **kwargs)


class Record(fields.Nested):
    default_error_messages = _errors("object")


class Data(fields.Dict):
    default_error_messages = _errors("object")

    def __init__(self, too_deep: str, **options: Any) -> None:
        self.too_deep = too_deep
        super().__init__(**options)
