"""Each operation, declared once in the module of its name. `frame` holds what they share."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from urlwright.operations.frame.operation import Operation

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))


def load(name: str) -> "Operation[..., Any]":
    """Import one operation and no other, which keeps a command's start short."""
    operation: Operation[..., Any] = getattr(import_module(f"{__name__}.{name}"), name)
    return operation
