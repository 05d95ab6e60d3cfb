"""Applying one operation to many inputs without holding up other requests."""

from collections.abc import Callable, Iterator
from time import perf_counter

import gevent
import orjson

from urlwright.api.handlers import Prepare
from urlwright.api.wording import Json, Wording, span_json
from urlwright.parse.parser import refuse_wide_expansion
from urlwright.syntax import limits
from urlwright.syntax.findings import RefusalError

_SLICE_SECONDS = 0.004
# A timer that has already expired, so the loop polls its sockets once and comes straight back.
# `sleep(0)` would skip the poll, and `idle()` would starve the batch on a busy worker.
_ONE_POLL = 1e-9


class Serialised(list[bytes]):
    """JSON in pieces. Joining a large answer would double its memory, so it is sent as it is."""


def run_batch(prepare: Prepare, takes_urls: bool, request: Json, wording: Wording) -> Serialised:
    options = {name: value for name, value in request.items() if name != "inputs"}
    inputs = request["inputs"]
    apply = prepare(options, wording)
    if options.get("base") and len(options["base"]) * len(inputs) > limits.EXPANDED_LENGTH:
        refuse_wide_expansion(options["base"], _in_slices(inputs, lambda: None))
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

    for index, text in enumerate(_in_slices(inputs, serialise)):
        try:
            if len(text) > longest:
                raise RefusalError("too-long", limit=longest)
            results.append(apply(text))
        except RefusalError as refusal:
            results.append(None)
            errors.append(_error(index, refusal, wording))
    serialise()
    serialised += (b'],"errors":', orjson.dumps(errors), b"}")
    return serialised


def _in_slices(inputs: list[str], before_pause: Callable[[], None]) -> Iterator[str]:
    """Yield the inputs, and let the worker's other requests run every few milliseconds."""
    pause_at = 0.0
    for text in inputs:
        if perf_counter() > pause_at:
            before_pause()
            gevent.sleep(_ONE_POLL)
            pause_at = perf_counter() + _SLICE_SECONDS
        yield text


def _error(index: int, refusal: RefusalError, wording: Wording) -> Json:
    return {
        "index": index,
        "code": refusal.cause.code,
        "detail": wording.say(refusal.cause),
        "span": span_json(refusal.span),
    }
