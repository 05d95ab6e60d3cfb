"""The package's lists and catalogues, kept apart from the code that applies them."""

import tomllib
from importlib.resources import files
from typing import Any


def load(name: str) -> dict[str, Any]:
    """Read `data/NAME.toml`."""
    return tomllib.loads(files("urlwright").joinpath(f"data/{name}.toml").read_text("utf-8"))
