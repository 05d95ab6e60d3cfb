"""The heaviest legal requests to /compare, /expand, /build and a guard's near miss."""

from collections.abc import Iterator

from benchmarks.heaviest import MOST_MEGABYTES, MOST_SECONDS, SITE, Request, cost, encoded, filled
from benchmarks.measuring import print_table
from tests.running import Service
from urlwright.core.syntax import limits


def comparisons() -> Iterator[Request]:
    for name, piece in {"distinct names": "{:x}={}", "distinct secrets": "pw={:07}{}"}.items():
        a, b = (
            f"{SITE}?{'&'.join(piece.format(n, side) for n in range(20_000))}"[: limits.URL_LENGTH]
            for side in "ab"
        )
        yield "/compare", name, {"a": a, "b": b}
    wide = {"a": filled("?", "😀&"), "b": filled("?", "%&"), "base": filled(SITE, "😀")}
    yield "/compare", "full-size base", wide


def expansions() -> Iterator[Request]:
    whole = limits.BODY_BYTES - 200
    for name, template, value in (
        ("one long value", "{x}", "a" * whole),
        ("many numbers", "{/x*}", [1] * (whole // 2)),
        ("many keys", "{?x*}", {f"{n:x}": 1 for n in range(whole // 11)}),
        ("many empty items, repeated", "{x}" * 1000, [""] * 2000),
        ("many expressions", "/{x}" * 16_000, "é" * 21),
        ("far too long", "{x}" * 21_000, "a" * (whole - limits.TEMPLATE_LENGTH)),
    ):
        yield "/expand", name, {"template": template, "variables": {"x": value}}


def others() -> Iterator[Request]:
    cluster = filled("mongodb://", "h:1,") + "h"
    yield "/build", "many hosts", {"base": cluster[: limits.URL_LENGTH - 1], "scheme": "http"}
    yield "/build", "many placeholders", {"base": filled(SITE, "{a}"), "path": "é" * 900_000}
    entries = [f"{SITE}{n}?{'%7e&' * 500}" for n in range(1000)]
    near = {"url": filled(f"{SITE}?", "a&"), "allow": entries, "exact": True}
    yield "/check/redirect", "every entry is near", near


def run() -> bool:
    requests = (*comparisons(), *expansions(), *others())
    with Service() as service:
        costs = [
            (route, name, *cost(service, route, name, encoded(body))[:2])
            for route, name, body in requests
        ]
    rows = [(route, name, f"{seconds:.2f}", f"{peak:.0f}") for route, name, seconds, peak in costs]
    print_table(("Route", "Request", "CPU s", "Peak MB"), rows)
    return all(seconds <= MOST_SECONDS and peak <= MOST_MEGABYTES for *_, seconds, peak in costs)
