"""Errors as RFC 9457 problem documents."""

from collections.abc import Sequence

from urlwright.api.wording import Json, Wording, span_json
from urlwright.syntax.findings import Cause, RefusalError

MEDIA_TYPE = "application/problem+json"
STATUSES = {
    "bad-request": 400,
    "invalid-json": 400,
    "invalid-request": 400,
    "not-found": 404,
    "method-not-allowed": 405,
    "request-timeout": 408,
    "body-too-large": 413,
    "uri-too-long": 414,
    "unsupported-media-type": 415,
    "headers-too-large": 431,
    "internal-error": 500,
    "unavailable": 503,
}


class ProblemError(Exception):
    """A request that never reaches an operation. What an operation refuses is a 422."""

    def __init__(
        self, key: str, errors: Sequence[tuple[str, Cause]] = (), **params: object
    ) -> None:
        super().__init__(key)
        self.cause = Cause(key, params)
        self.errors = errors


def document(error: ProblemError | RefusalError, wording: Wording) -> Json:
    code = error.cause.code
    problem: Json = {
        "type": f"urn:urlwright:problem:{code}",
        "title": wording.problem_titles[code],
        "status": 422 if isinstance(error, RefusalError) else STATUSES[code],
        "detail": wording.say(error.cause),
        "code": code,
    }
    if isinstance(error, RefusalError):
        problem["span"] = span_json(error.span)
    elif error.errors:
        problem["errors"] = [
            {"pointer": pointer, "detail": wording.say(cause)} for pointer, cause in error.errors
        ]
    return problem
