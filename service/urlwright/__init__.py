"""Encode, parse, build, audit, mend and redact URLs: one typed function for each operation.

The names in `__all__` are the public interface, and load on first use. Every module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from urlwright import operations

__version__ = "1.1.0"

_SHARED = {"Finding": "answers", "Span": "answers", "as_dict": "answers", "UrlError": "errors"}

if TYPE_CHECKING:
    from urlwright.operations.analyze import analyze as analyze
    from urlwright.operations.build import build as build
    from urlwright.operations.canonicalize import canonicalize as canonicalize
    from urlwright.operations.check_outbound import check_outbound as check_outbound
    from urlwright.operations.check_redirect import check_redirect as check_redirect
    from urlwright.operations.compare import compare as compare
    from urlwright.operations.decode import decode as decode
    from urlwright.operations.encode import encode as encode
    from urlwright.operations.expand import expand as expand
    from urlwright.operations.extract import extract as extract
    from urlwright.operations.fix import fix as fix
    from urlwright.operations.frame.answers import Finding as Finding
    from urlwright.operations.frame.answers import Span as Span
    from urlwright.operations.frame.answers import as_dict as as_dict
    from urlwright.operations.frame.errors import UrlError as UrlError
    from urlwright.operations.parse import parse as parse
    from urlwright.operations.query_build import query_build as query_build
    from urlwright.operations.query_parse import query_parse as query_parse
    from urlwright.operations.redact import redact as redact
    from urlwright.operations.redirects import redirects as redirects
    from urlwright.operations.slug import slug as slug
else:
    __all__ = [*_SHARED, *operations.NAMES]

    def __getattr__(name: str) -> object:
        if name in _SHARED:
            value = getattr(import_module(f"urlwright.operations.frame.{_SHARED[name]}"), name)
        elif name in operations.NAMES:
            value = operations.load(name)
        else:
            raise AttributeError(f"module 'urlwright' has no attribute {name!r}")
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
