"""Recognising a signed URL, which any change of bytes can break."""

from typing import NamedTuple

from urlwright.core.parse.query import Query
from urlwright.core.syntax import data


class Signing(NamedTuple):
    scheme: str
    # The parameter that holds the signature, in lower case.
    param: str


_SCHEMES = [
    (Signing(scheme, names[0].lower()), frozenset(name.lower() for name in names))
    for scheme, names in data.load("signatures").items()
]
SIGNATURE_PARAMS = frozenset(signing.param for signing, _ in _SCHEMES)


def signature_params(present: set[str]) -> set[str]:
    """Return which of these lower-case names hold a signature, under any scheme."""
    return {signing.param for signing, needed in _SCHEMES if needed <= present}


def signing_of(query: Query, host: str | None) -> Signing | None:
    """Tell how a URL is signed, if it is."""
    names = query.names
    if SIGNATURE_PARAMS.isdisjoint(map(str.lower, names)):
        return None
    present = set(map(str.lower, names))
    return next((signing for signing, needed in _SCHEMES if needed <= present), None)
