"""Any answer as a table of the fields that it has."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from urlwright.cli.reports import Asked
from urlwright.cli.reports.layout import table
from urlwright.core.secrets.redaction import redact
from urlwright.operations.frame.answers import as_dict


def report(asked: Asked, answer: Any) -> str:
    return table((name, redact(text)) for name, text in rows(as_dict(answer, asked.language)))


def rows(fields: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if isinstance(value, list):
            yield from (("" if index else name, _text(item)) for index, item in enumerate(value))
        elif value is not None:
            yield name, _text(value)


def _text(value: object) -> str:
    match value:
        case {"name": name, "value": None}:
            return str(name)
        case {"name": name, "value": text}:
            return f"{name} = {text}"
        case {"code": code, "message": message}:
            return f"{code}: {message}"
        case str():
            return value
    return json.dumps(value, ensure_ascii=False)
