"""Prometheus metrics. Import this only once `PROMETHEUS_MULTIPROC_DIR` is set."""

from collections.abc import Callable
from functools import cache

from flask import Response
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.multiprocess import MultiProcessCollector

_REQUESTS = Counter("urlwright_requests", "Requests answered.", ["route", "status"])
_INPUTS = Counter("urlwright_batch_inputs", "Inputs received in batches.", ["route"])
_DURATION = Histogram(
    "urlwright_request_duration_seconds",
    "Time from a request's headers to its answer.",
    ["route"],
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10),
)


@cache
def _bound(route: str, status: int) -> tuple[Callable[[], None], Callable[[float], None]]:
    return _REQUESTS.labels(route, str(status)).inc, _DURATION.labels(route).observe


def record(route: str, status: int, seconds: float, inputs: int | None) -> None:
    """Count a request. `route` must come from a fixed set, never from the caller."""
    count, observe = _bound(route, status)
    count()
    observe(seconds)
    if inputs:
        _INPUTS.labels(route).inc(inputs)


def summed_over_workers() -> Response:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)
