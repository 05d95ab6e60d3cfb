"""The rules of /analyze, one module a topic. Importing them fills the registry."""

from urlwright.core.audit.rules import (
    double_encoding,
    encoding,
    hosts,
    imitation,
    path_design,
    query,
    security,
    structure,
    values,
)
from urlwright.core.audit.rules.registry import CHECKS

__all__ = [
    "CHECKS",
    "double_encoding",
    "encoding",
    "hosts",
    "imitation",
    "path_design",
    "query",
    "security",
    "structure",
    "values",
]
