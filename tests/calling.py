"""Calling the application in process."""

import json

from urlwright.api.app import create_app

client = create_app().test_client()


def post(route, request, **headers):
    return client.post(route, data=json.dumps(request), content_type="application/json", **headers)


def answer(route, **request):
    response = post(route, request)
    assert response.status_code == 200, response.json
    return response.json


def codes(result):
    return [finding["code"] for finding in result["findings"]]


def first(result, code):
    return next(finding for finding in result["findings"] if finding["code"] == code)


def is_quiet(result):
    return all(finding["severity"] == "info" for finding in result["findings"])
