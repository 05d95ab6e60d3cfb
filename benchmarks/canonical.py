"""/batch/canonicalize beside w3lib, on real URLs of which three in four are given a query."""

from collections.abc import Iterator
from itertools import cycle
from statistics import median

from w3lib.url import canonicalize_url

from benchmarks.measuring import print_table
from benchmarks.speed import ITEMS, ROUNDS, per_batch_item, per_call, urls
from tests.running import Service

TARGET = 1.8
QUERIES = {
    "One short pair": ["?id=SERIAL"],
    "No tracker": ["?id=SERIAL&q=red+shoes%21&page=2"],
    "A tracker": ["?id=SERIAL&q=red+shoes%21&utm_source=mail"],
    "Trackers, and escapes to mend": ["?q=caf%c3%a9%7e&utm_source=a&utm_medium=b&gclid=SERIAL"],
}
QUERIES["All of these"] = [query for [query] in QUERIES.values()]


def three_in_four(queries: list[str]) -> Iterator[str]:
    suffixes = cycle(suffix for query in queries for suffix in ("", query, query, query))
    return (url + next(suffixes) for url in urls("") if "?" not in url)


def run() -> bool:
    rows, met = [], True
    with Service() as service:
        for name, queries in QUERIES.items():
            inputs = three_in_four(queries)
            rounds = [
                (
                    per_batch_item(service, "/batch/canonicalize", inputs, ITEMS),
                    per_call(canonicalize_url, inputs),
                )
                for _ in range(ROUNDS)
            ]
            ours, theirs = map(median, zip(*rounds, strict=True))
            met &= theirs / ours >= TARGET
            rows.append((name, f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.2f}", TARGET))
    print_table(("Query", "CPU µs", "w3lib, µs", "Rate", "Target"), rows)
    return met
