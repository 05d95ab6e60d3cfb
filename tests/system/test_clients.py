"""The commands of docs/clients.md, run as written against real gunicorn."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.markdown import blocks
from tests.running import ROOT, URLWRIGHT

PAGE = ROOT / "docs" / "clients.md"


@pytest.mark.parametrize("block", [0, 1], ids=["typescript", "go"])
def test_a_generated_client_compiles_and_calls_the_service(service, tmp_path, block):
    path = f"{Path(URLWRIGHT).parent}{os.pathsep}{os.environ['PATH']}"
    settings = {"URLWRIGHT": service.url, "CHECKOUT": str(ROOT), "GOCACHE": str(tmp_path / ".go")}
    run = subprocess.run(
        ["bash", "-euc", blocks(PAGE, "sh")[block]],
        cwd=tmp_path,
        env=os.environ | settings | {"PATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.stdout == blocks(PAGE, "text")[0], run.stderr
