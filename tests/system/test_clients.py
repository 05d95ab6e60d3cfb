"""The commands of docs/clients.md, run as written against real gunicorn."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.markdown import blocks
from tests.running import ROOT, URLWRIGHT

PAGE = ROOT / "docs" / "clients.md"


@pytest.mark.parametrize(("block", "language"), [(0, "typescript"), (1, "go")])
def test_a_generated_client_compiles_and_calls_the_service(service, tmp_path, block, language):
    shutil.copytree(ROOT / "docs" / "examples" / language, tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "openapi.yaml", tmp_path)
    path = f"{Path(URLWRIGHT).parent}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run(
        ["bash", "-euc", blocks(PAGE, "sh")[block]],
        cwd=tmp_path,
        env=os.environ | {"URLWRIGHT": service.url, "PATH": path, "GOCACHE": str(tmp_path / ".go")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.stdout == blocks(PAGE, "text")[0], run.stderr
