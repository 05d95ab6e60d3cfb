"""The rules of /analyze, one module a topic. Every module here is found without being listed."""

from importlib import import_module
from pkgutil import iter_modules

from urlwright.core.audit.rules.registry import CHECKS

__all__ = ["CHECKS"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
