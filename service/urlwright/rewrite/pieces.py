"""A query as its raw `name=value` pieces, so that editing one leaves the others' bytes alone."""

from itertools import compress

from urlwright.parse.pairs import names_of


def split_pieces(query: str) -> tuple[list[str], list[str]]:
    """Return the pieces, and the decoded name of each."""
    pieces = query.split("&")
    return pieces, names_of(pieces)


def without(pieces: list[str], names: list[str], unwanted: set[str]) -> tuple[list[str], list[str]]:
    """Remove the pieces with these names. If only separators would remain, nothing does."""
    if not unwanted:
        return pieces, names
    kept = [name not in unwanted or not piece for piece, name in zip(pieces, names, strict=True)]
    remaining = list(compress(pieces, kept))
    if len(remaining) < len(pieces) and not any(remaining):
        return [], []
    return remaining, list(compress(names, kept))


def join_pieces(pieces: list[str]) -> str | None:
    return "&".join(pieces) if pieces else None
