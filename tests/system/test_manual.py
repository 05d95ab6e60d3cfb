"""The manual's curl commands, run by a shell against real gunicorn."""

import json
import subprocess

import pytest

from tests.test_docs import EXAMPLES


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_command_prints_what_the_page_shows(service, example):
    command, _, output = example.removeprefix("$ ").partition("\n")
    command = command.replace("localhost:8000", service.url, 1)
    run = subprocess.run(["sh", "-c", command], capture_output=True, check=True)
    assert json.loads(run.stdout) == json.loads(output)
