"""Large requests beside small ones, beside each other, and past their deadline."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from tests.running import Service

HEAVY_BATCH = {"inputs": ["http://a:b@0x7f.1/A_b/%zz?" + "a=%25&" * 25] * 10_000}
HEAVY_TEXT = "%FFa" * 300_000
LONG_NAMES = ["".join(chr(0x4E00 + n + k) for k in range(1000)) + ".a" for n in range(300)]


def service_with(**deadlines):
    launch = "from urlwright import cli; from urlwright.http import turns; "
    launch += f"vars(turns).update({deadlines}); cli.main(['serve'])"
    return Service(command=(sys.executable, "-c", launch))


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/batch/analyze", HEAVY_BATCH),
        ("/batch/analyze", {"inputs": ["https://example.com/"], "protected_domains": LONG_NAMES}),
        ("/batch/decode", {"inputs": [HEAVY_TEXT], "on_invalid": "keep"}),
        ("/decode", {"text": HEAVY_TEXT, "on_invalid": "keep"}),
    ],
    ids=["many inputs", "large options", "one large input", "no batch"],
)
def test_small_requests_are_answered_all_through_a_large_one(route, body):
    with Service() as service, ThreadPoolExecutor() as pool:
        large = pool.submit(service.post, route, body)
        while not large.done():
            assert service.post("/encode", {"text": "a"}).status == 200
        assert large.result().status == 200
        lines = [json.loads(line) for line in service.log.splitlines()]
    # A count from the server's own log, so that nothing here depends on the machine's speed.
    [logged] = [line for line in lines if line.get("route") == route]
    finished = datetime.fromisoformat(logged["time"])
    quarter = timedelta(milliseconds=logged["duration_ms"] / 4)
    singles = [datetime.fromisoformat(it["time"]) for it in lines if it.get("route") == "/encode"]
    assert sum(finished - 3 * quarter < at < finished - quarter for at in singles) > 5


def test_large_requests_that_find_no_turn_are_refused_and_the_others_finish():
    body = json.dumps({"inputs": HEAVY_BATCH["inputs"][:4000]})
    with service_with(QUEUE_SECONDS=0.01) as service, ThreadPoolExecutor(5) as pool:
        responses = list(pool.map(lambda _: service.post("/batch/analyze", body), range(5)))
    assert sorted(response.status for response in responses) == [200, 200, 200, 503, 503]


def test_a_request_past_its_deadline_gets_a_503_and_frees_its_turn():
    with service_with(REQUEST_SECONDS=0.2, QUEUE_SECONDS=0.01) as service:
        for _ in range(4):
            response = service.post("/batch/analyze", HEAVY_BATCH)
            assert (response.status, json.loads(response.data)["code"]) == (503, "unavailable")
            assert response.getheader("Retry-After")
        assert service.post("/batch/encode", {"inputs": ["a" * 100] * 200}).status == 200
        assert "exception" not in service.log


def test_a_refusal_in_a_large_request_is_answered_and_not_logged(service):
    response = service.post("/decode", {"text": "hunter2" * 10_000 + "%"})
    assert (response.status, json.loads(response.data)["code"]) == (422, "invalid-escape")
    assert all(line.startswith("{") for line in service.log.splitlines())
