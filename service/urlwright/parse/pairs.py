"""A query as an ordered list of names and values (application/x-www-form-urlencoded)."""

from typing import NamedTuple

from urlwright.codec.percent import unescape_form
from urlwright.syntax import limits
from urlwright.syntax.findings import RefusalError

# The value is None for `flag` and "" for `flag=`.
Pair = tuple[str, str | None]


class Param(NamedTuple):
    """A pair that remembers where it stands, and how its value was spelled."""

    name: str
    raw_value: str | None
    start: int
    end: int

    @property
    def value(self) -> str:
        return unescape_form(self.raw_value or "")

    @property
    def value_start(self) -> int:
        return self.end - len(self.raw_value or "")


def name_of(piece: str) -> str:
    """Decode the name of one `name=value` piece."""
    name = piece.partition("=")[0]
    return unescape_form(name) if "%" in name or "+" in name else name


def read_pairs(query: str) -> list[Pair]:
    pieces = [piece.partition("=") for piece in query.split("&") if piece]
    if "%" not in query and "+" not in query:
        return [(name, value if equals else None) for name, equals, value in pieces]
    return [
        (unescape_form(name), unescape_form(value) if equals else None)
        for name, equals, value in pieces
    ]


def read_params(query: str, start: int = 0) -> list[Param]:
    """Read a query that begins at `start` of some longer text."""
    params = []
    for piece in query.split("&"):
        end = start + len(piece)
        if piece:
            name, equals, value = piece.partition("=")
            if "%" in name or "+" in name:
                name = unescape_form(name)
            params.append(Param(name, value if equals else None, start, end))
        start = end + 1
    return params


def read_pairs_split_at_commas(query: str) -> list[Pair]:
    """Read `tags=a,b` as `tags=a&tags=b`. An escaped comma stays in its value."""
    pieces = [piece.partition("=") for piece in query.split("&") if piece]
    growth = sum(value.count(",") * (len(name) + 1) for name, _, value in pieces)
    if len(query) + growth > limits.EXPANDED_LENGTH:
        raise RefusalError("expands-too-far.commas", limit=limits.EXPANDED_LENGTH)
    pairs: list[Pair] = []
    for raw_name, equals, values in pieces:
        name = unescape_form(raw_name)
        pairs += [(name, unescape_form(value) if equals else None) for value in values.split(",")]
    return pairs
