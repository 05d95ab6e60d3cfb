"""The rules of /analyze, one module a topic. Importing them fills the registry."""

from urlwright.audit.rules import (
    double_encoding,
    encoding,
    hosts,
    path_design,
    query,
    security,
    structure,
    values,
)
from urlwright.audit.rules.registry import CHECKS

__all__ = [
    "CHECKS",
    "double_encoding",
    "encoding",
    "hosts",
    "path_design",
    "query",
    "security",
    "structure",
    "values",
]
