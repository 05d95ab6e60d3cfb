"""From bytes to a JSON value, or the reason why not."""

import codecs

import orjson

from urlwright.core.syntax import limits
from urlwright.core.syntax.findings import RefusalError


def read_json(sent: bytes, takes_any_json: bool) -> object:
    try:
        return orjson.loads(sent.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise _explain(error, takes_any_json) from None


def _explain(error: orjson.JSONDecodeError, takes_any_json: bool) -> RefusalError:
    # These two are valid JSON past the parser's limits, which are wider than ours on `data`.
    if takes_any_json and "depth limit" in error.msg:
        return RefusalError("too-deep", limit=limits.DATA_DEPTH)
    if takes_any_json and "infinity" in error.msg:
        return RefusalError("inexact-number")
    if "UTF-8" in error.msg:
        return RefusalError("invalid-json.encoding")
    if not error.doc.strip():
        return RefusalError("invalid-json.empty")
    key = "invalid-json.surrogate" if "surrogate" in error.msg else "invalid-json"
    return RefusalError(key, why=error.msg, line=error.lineno, column=error.colno)
