"""Prometheus metrics, in memory that the workers share, so that no disk can fail them.

Each worker counts in a row of its own, and so needs no lock. Its successor carries the row on.
"""

import mmap
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from http import HTTPStatus
from itertools import accumulate, takewhile

from flask import Response
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

# As nginx logs a caller who hung up.
CALLER_GONE = 499
_STATUSES = [*map(int, HTTPStatus), CALLER_GONE]
_BOUNDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0)

# A route's cells: one for each status, one for each bucket, the seconds and the inputs.
_STATUS_CELLS = {status: cell for cell, status in enumerate(_STATUSES)}
_BUCKETS = len(_STATUSES)
_SECONDS = _BUCKETS + len(_BOUNDS) + 1
_INPUTS = _SECONDS + 1
_PER_ROUTE = _INPUTS + 1
# A row's first cells, before those of its routes.
_IS_USED, _DROPPED_LINES, _ROUTES = range(3)
_ROWS = 1024


class Metrics:
    """Make it before the workers fork. A row that is never used takes no memory."""

    def __init__(self, routes: Iterable[str]) -> None:
        self._starts = {route: _ROUTES + n * _PER_ROUTE for n, route in enumerate(sorted(routes))}
        width = _ROUTES + len(self._starts) * _PER_ROUTE
        cells = memoryview(mmap.mmap(-1, _ROWS * width * 8)).cast("d")
        self._rows = [cells[n * width : (n + 1) * width] for n in range(_ROWS)]
        self.count_in(0)

    def free_row(self, taken: Collection[int]) -> int:
        """Row 0 is the main process's, and is shared only when all the others are taken."""
        row = next((row for row in range(1, _ROWS) if row not in taken), 0)
        self._rows[row][_IS_USED] = 1
        return row

    def count_in(self, row: int) -> None:
        self._row = self._rows[row]
        self._row[_IS_USED] = 1

    def record(self, route: str, status: int, seconds: float, inputs: int | None) -> None:
        row, start = self._row, self._starts[route]
        row[start + _STATUS_CELLS[status]] += 1
        row[start + _BUCKETS + bisect_left(_BOUNDS, seconds)] += 1
        row[start + _SECONDS] += seconds
        if inputs:
            row[start + _INPUTS] += inputs

    def record_dropped_line(self) -> None:
        self._row[_DROPPED_LINES] += 1

    def collect(self) -> Iterator[Metric]:
        used = takewhile(lambda row: row[_IS_USED], self._rows)
        totals = [sum(column) for column in zip(*used, strict=True)]
        requests = CounterMetricFamily(
            "urlwright_requests", "Requests answered.", labels=["route", "status"]
        )
        inputs = CounterMetricFamily(
            "urlwright_batch_inputs", "Inputs received in batches.", labels=["route"]
        )
        durations = HistogramMetricFamily(
            "urlwright_request_duration_seconds",
            "Time from a request's headers to its answer.",
            labels=["route"],
        )
        for route, start in self._starts.items():
            cells = totals[start : start + _PER_ROUTE]
            for status, cell in _STATUS_CELLS.items():
                if cells[cell]:
                    requests.add_metric([route, str(status)], cells[cell])
            if cells[_INPUTS]:
                inputs.add_metric([route], cells[_INPUTS])
            if any(counts := cells[_BUCKETS:_SECONDS]):
                buckets = zip([*map(str, _BOUNDS), "+Inf"], accumulate(counts), strict=True)
                durations.add_metric([route], list(buckets), cells[_SECONDS])
        dropped = CounterMetricFamily(
            "urlwright_log_lines_dropped", "Log lines that their reader or disk had no room for."
        )
        if totals[_DROPPED_LINES]:
            dropped.add_metric([], totals[_DROPPED_LINES])
        yield from (requests, inputs, durations, dropped)

    def page(self) -> Response:
        return Response(generate_latest(self), content_type=CONTENT_TYPE_PLAIN_0_0_4)
