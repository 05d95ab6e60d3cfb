"""A query as its raw `name=value` pieces, so that editing one leaves the others' bytes alone."""

from urlwright.parse.pairs import name_of


def split_pieces(query: str) -> tuple[list[str], list[str]]:
    """Return the pieces, and the decoded name of each."""
    pieces = query.split("&")
    if "%" not in query and "+" not in query:
        return pieces, [piece.partition("=")[0] for piece in pieces]
    return pieces, list(map(name_of, pieces))


def without(pieces: list[str], names: list[str], unwanted: set[str]) -> tuple[list[str], list[str]]:
    """Remove the pieces with these names. If only separators would remain, nothing does."""
    kept = [index for index, name in enumerate(names) if name not in unwanted or not pieces[index]]
    remaining = [pieces[index] for index in kept]
    if len(kept) < len(pieces) and not any(remaining):
        return [], []
    return remaining, [names[index] for index in kept]


def join_pieces(pieces: list[str]) -> str | None:
    return "&".join(pieces) if pieces else None
