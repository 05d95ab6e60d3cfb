"""Loading a request through its schema, and saying which field is wrong and why."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError
from marshmallow.exceptions import SCHEMA

from urlwright.api.fields import Record
from urlwright.api.problems import ProblemError
from urlwright.api.wording import Json
from urlwright.syntax import limits
from urlwright.syntax.findings import Cause, quotable


class Loader:
    def __init__(self, schema_class: type[Schema]) -> None:
        self.schema = schema_class()
        fields = self.schema.fields
        self._defaults = {name: it.load_default for name, it in fields.items() if not it.required}
        self._required = frozenset(fields) - set(self._defaults)
        # Marshmallow spends as long on an absent field as on a present one, and most are absent.
        self._schema_of = lru_cache(maxsize=64)(
            lambda names: schema_class(only=[n for n in fields if n in names])
        )

    def load(self, body: object) -> Json:
        schema = self.schema
        if isinstance(body, dict):
            if None in body.values():
                # Generated clients send null for every optional field that was not set.
                body = {k: v for k, v in body.items() if v is not None or k not in self._defaults}
            schema = self._schema_of(self._required.union(self._defaults.keys() & body.keys()))
        try:
            loaded: Json = schema.load(body)  # type: ignore[arg-type]
        except ValidationError as error:
            errors = list(islice(_errors(error.messages, "", self.schema), limits.REQUEST_ERRORS))
            pointer, why = errors[0]
            key = "invalid-request" if pointer else "invalid-request.body"
            raise ProblemError(key, errors, pointer=quotable(pointer), why=why) from None
        return self._defaults | loaded


def _errors(messages: Any, pointer: str, schema: Schema) -> Iterator[tuple[str, Cause]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            item = getattr(schema.fields.get(name), "inner", None)
            inner_schema = item.schema if isinstance(item, Record) else schema
            token = str(name).replace("~", "~0").replace("/", "~1")
            of_whole_object = name == SCHEMA and inner != ["unknown"]
            inner_pointer = pointer if of_whole_object else f"{pointer}/{token}"
            yield from _errors(inner, inner_pointer, inner_schema)
        return
    key, _, argument = messages[0].partition(" ")
    if key == "unknown":
        known = list(schema.fields)
        close = get_close_matches(quotable(pointer.rpartition("/")[2]).lower(), known, n=1)
        key, argument = ("misspelled", close[0]) if close else (key, ", ".join(known))
    yield pointer, Cause(f"field.{key}", {"argument": argument})
