"""/batch/encode and /batch/decode beside `quote` and `unquote`, on mixed Chinese and ASCII."""

import random
from collections.abc import Iterator
from functools import partial
from statistics import median
from urllib.parse import quote, unquote

from benchmarks.measuring import print_table
from benchmarks.speed import ITEMS, ROUNDS, numbered, per_batch_item, per_call, texts
from tests.running import Service

WORDS = "台北 東京 咖啡 搜尋 紅色鞋子 red shoes size 42 report a&b".split()


def half_chinese(words: int) -> Iterator[str]:
    rng = random.Random(1)
    while True:
        yield " ".join([*rng.choices(WORDS, k=words), "SERIAL"])


def run() -> bool:
    rows, met = [], True
    with Service() as service:
        for name, raw in (
            ("Half Chinese", half_chinese(9)),
            ("Half Chinese", half_chinese(31)),
            ("Mostly ASCII", texts(9)),
            ("Mostly ASCII", texts(30)),
        ):
            size = len("".join(numbered(raw, 1000)).encode()) // 1000
            for route, peer, inputs, target in (
                ("/batch/encode", partial(quote, safe=""), raw, 1.8),
                ("/batch/decode", unquote, map(quote, raw), 2.8),
            ):
                rounds = [
                    (per_batch_item(service, route, inputs, ITEMS), per_call(peer, inputs))
                    for _ in range(ROUNDS)
                ]
                ours, theirs = map(median, zip(*rounds, strict=True))
                met &= theirs / ours >= target
                costs = (f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.2f}")
                rows.append((route, f"{name}, {size} bytes", *costs, target))
    print_table(("Batch", "Texts", "CPU µs", "`urllib`, µs", "Rate", "Target"), rows)
    return met
