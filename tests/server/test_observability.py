import json
import sys

from prometheus_client.parser import text_string_to_metric_families

from tests.running import Service

# The real server, with a bug planted in one handler.
FAULTY = """
from urlwright import cli
from urlwright.operations import parse
parse.parts_of = lambda url: {}[url.href] if "hunter2" in url.path else {}
cli.main(["serve"])
"""


def lines_of(service):
    return [json.loads(line) for line in service.log.splitlines()]


def test_one_line_a_request_with_its_id_and_none_of_its_input(service):
    headers = {"X-Request-ID": "trace-7", "User-Agent": "hunter2"}
    response = service.post("/parse?hunter2", {"url": "hunter2"}, headers)
    assert response.getheader("X-Request-ID") == "trace-7"
    [line] = [line for line in lines_of(service) if line.get("request_id") == "trace-7"]
    expected = {"method": "POST", "route": "/parse", "status": 422, "code": "missing-scheme"}
    assert expected.items() < line.items()
    assert "hunter2" not in service.log


def test_a_missing_or_unfit_request_id_is_made_up(service):
    offers = [{}, {}, {"X-Request-ID": 'a" b'}, {"X-Request-ID": "a" * 200}]
    ids = {service.get("/healthz", **offer).getheader("X-Request-ID") for offer in offers}
    assert len(ids) == 4
    assert all(len(made_up) == 24 and made_up in service.log for made_up in ids)


def test_a_fault_is_logged_with_its_place_but_not_its_message():
    with Service(command=(sys.executable, "-c", FAULTY)) as service:
        response = service.post("/parse", {"url": "https://example.com/hunter2"})
        [line] = [line for line in lines_of(service) if line["level"] == "error"]
        assert "hunter2" not in service.log + response.data.decode()
    assert (response.status, json.loads(response.data)["code"]) == (500, "internal-error")
    assert line["exception"] == "KeyError"
    assert any("parse.py" in frame for frame in line["traceback"])


def test_metrics_are_summed_over_workers_with_bounded_labels():
    with Service(workers=3) as service:
        for number in range(60):
            service.post("/batch/encode", {"inputs": ["a", "b"]})
            service.get(f"/unknown-{number}")
        families = text_string_to_metric_families(service.get("/metrics").data.decode())
    samples = [sample for family in families for sample in family.samples]
    values = {(sample.name, sample.labels["route"]): sample.value for sample in samples}
    assert values["urlwright_requests_total", "/batch/encode"] == 60
    assert values["urlwright_requests_total", "other"] == 60
    assert values["urlwright_batch_inputs_total", "/batch/encode"] == 120
    assert values["urlwright_request_duration_seconds_count", "/batch/encode"] == 60
    assert {route for _, route in values} == {"/batch/encode", "/healthz", "other"}
