"""A caller's JSON as the values that a template takes (RFC 6570, section 2.3)."""

from collections.abc import Mapping

import orjson

from urlwright.core.secrets.redaction import redact
from urlwright.core.syntax.findings import RefusalError, quotable

Value = str | list[str] | dict[str, str]


def defined_values(variables: Mapping[str, object]) -> dict[str, Value]:
    """Spell every scalar, and leave out what is undefined: nulls, and empty lists and objects."""
    values = {name: _value(name, it) for name, it in variables.items() if it is not None}
    return {name: value for name, value in values.items() if value or value == ""}


def quoted(name: str) -> str:
    return quotable(redact(name))


def _value(name: str, given: object) -> Value:
    if isinstance(given, list):
        return [_scalar(name, item) for item in given if item is not None]
    if isinstance(given, dict):
        return {key: _scalar(name, item) for key, item in given.items() if item is not None}
    return _scalar(name, given)


def _scalar(name: str, given: object) -> str:
    if isinstance(given, str):
        return given
    if isinstance(given, list | dict):
        raise RefusalError("invalid-variable", name=quoted(name))
    # The JSON parser hands over an integer past 64 bits as a float, its digits already lost.
    if isinstance(given, float) and abs(given) >= 2**63:
        raise RefusalError("inexact-number.named", name=quoted(name))
    return orjson.dumps(given).decode()
