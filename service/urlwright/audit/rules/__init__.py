"""The rules of /analyze, one module a family. Importing them fills the registry."""

from urlwright.audit.rules import encoding, hosts, path_design, query, security, structure, values
from urlwright.audit.rules.registry import CHECKS

__all__ = [
    "CHECKS",
    "encoding",
    "hosts",
    "path_design",
    "query",
    "security",
    "structure",
    "values",
]
