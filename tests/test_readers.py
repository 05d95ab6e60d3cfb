"""Our readers against recordings of the real parsers. `queries/record.py` makes more."""

import json
import os
from pathlib import Path

import pytest

from tests.calling import answer

RECORDINGS = [
    *sorted(Path(__file__).with_name("queries").glob("*.jsonl")),
    *map(Path, os.environ.get("URLWRIGHT_RECORDINGS", "").split()),
]


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda path: path.stem)
def test_readings_equal_the_real_parsers(recording):
    rows = [json.loads(line) for line in recording.read_bytes().splitlines()]
    assert rows
    for row in rows:
        readings = answer("/query/parse", query=f"?{row['query']}")["readings"]
        assert list(readings) == ["whatwg", "go", "php", "rack", "qs"]
        for backend, reading in readings.items():
            real = row["readings"][backend]
            assert reading["value"] == real.get("value"), (backend, row["query"][:300])
            assert bool(reading["error"]) == real.get("error", False)
