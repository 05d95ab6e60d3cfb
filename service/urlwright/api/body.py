"""From the bytes of a request to its JSON value."""

import codecs
from collections.abc import Mapping
from typing import Any

import orjson

from urlwright.api.problems import ProblemError
from urlwright.api.turns import give_way
from urlwright.syntax import limits
from urlwright.syntax.findings import RefusalError

# Small, since a body of one-byte chunks takes milliseconds for each thousand.
_READ_STEP = 4096


def read(environ: Mapping[str, Any]) -> bytes:
    media_type = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if media_type != "application/json":
        raise ProblemError("unsupported-media-type")
    if environ.get("HTTP_CONTENT_ENCODING", "identity").lower() != "identity":
        raise ProblemError("unsupported-media-type.compressed")
    return _read_within_limit(environ)


def parse(body: bytes, takes_any_data: bool) -> object:
    try:
        return orjson.loads(body.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise _explain(error, takes_any_data) from None


def _read_within_limit(environ: Mapping[str, Any]) -> bytes:
    """Read the body here, since Flask's own limit cuts a chunked one short without a word."""
    declared = int(environ.get("CONTENT_LENGTH") or -1)
    if declared > limits.BODY_BYTES:
        raise ProblemError("body-too-large", limit=limits.BODY_BYTES)
    stream = environ["wsgi.input"]
    if declared >= 0:
        body: bytes = stream.read(declared)
        if len(body) < declared:
            raise ProblemError("invalid-json.cut-off")
        return body
    chunks = bytearray()
    while chunk := stream.read(_READ_STEP):
        chunks += chunk
        if len(chunk) == _READ_STEP:
            give_way()
        if len(chunks) > limits.BODY_BYTES:
            raise ProblemError("body-too-large", limit=limits.BODY_BYTES)
    return bytes(chunks)


def _explain(error: orjson.JSONDecodeError, takes_any_data: bool) -> Exception:
    # These two are valid JSON past the parser's limits, which are wider than ours on `data`.
    if takes_any_data and "depth limit" in error.msg:
        return RefusalError("too-deep", limit=limits.DATA_DEPTH)
    if takes_any_data and "infinity" in error.msg:
        return RefusalError("inexact-number")
    if "UTF-8" in error.msg:
        return ProblemError("invalid-json.encoding")
    if not error.doc.strip():
        return ProblemError("invalid-json.empty")
    key = "invalid-json.surrogate" if "surrogate" in error.msg else "invalid-json"
    return ProblemError(key, why=error.msg, line=error.lineno, column=error.colno)
