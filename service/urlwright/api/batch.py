"""Applying one operation to many inputs without holding up other requests."""

import orjson

from urlwright.api.handlers import Prepare
from urlwright.api.turns import LARGE, aside, in_slices
from urlwright.api.wording import Json, Wording, span_json
from urlwright.parse.parser import refuse_wide_expansion
from urlwright.syntax import limits
from urlwright.syntax.findings import RefusalError


class Serialised(list[bytes]):
    """JSON in pieces. Joining a large answer would double its memory, so it is sent as it is."""


def run_batch(prepare: Prepare, takes_urls: bool, request: Json, wording: Wording) -> Serialised:
    options = {name: value for name, value in request.items() if name != "inputs"}
    inputs = request["inputs"]
    has_large_options = len(orjson.dumps(options)) > LARGE
    apply = aside(prepare, options, wording) if has_large_options else prepare(options, wording)
    if options.get("base") and len(options["base"]) * len(inputs) > limits.EXPANDED_LENGTH:
        refuse_wide_expansion(options["base"], in_slices(inputs))
    longest = limits.URL_LENGTH if takes_urls else limits.BODY_BYTES
    serialised = Serialised([b'{"results":['])
    results: list[object] = []
    errors: list[Json] = []

    def serialise() -> None:
        # A slice at a time keeps the answer small. Without its brackets, it joins the list.
        if results:
            if len(serialised) > 1:
                serialised.append(b",")
            serialised.append(orjson.dumps(results)[1:-1])
            results.clear()

    for index, text in enumerate(in_slices(inputs, serialise)):
        try:
            if len(text) > longest:
                raise RefusalError("too-long", limit=longest)
            results.append(aside(apply, text) if len(text) > LARGE else apply(text))
        except RefusalError as refusal:
            results.append(None)
            errors.append(_error(index, refusal, wording))
    serialise()
    serialised += (b'],"errors":', orjson.dumps(errors), b"}")
    return serialised


def _error(index: int, refusal: RefusalError, wording: Wording) -> Json:
    return {
        "index": index,
        "code": refusal.cause.code,
        "detail": wording.say(refusal.cause),
        "span": span_json(refusal.span),
    }
