"""A query as its raw `name=value` pieces, so that editing one leaves the others' bytes alone."""

from urlwright.parse.pairs import names_of


def split_pieces(query: str) -> tuple[list[str], list[str]]:
    """Return the pieces, and the decoded name of each."""
    pieces = query.split("&")
    return pieces, names_of(pieces)


def without(pieces: list[str], names: list[str], unwanted: set[str]) -> tuple[list[str], list[str]]:
    """Remove the pieces with these names. If only separators would remain, nothing does."""
    if not unwanted:
        return pieces, names
    kept_pieces, kept_names = [], []
    for index, name in enumerate(names):
        if name not in unwanted or not pieces[index]:
            kept_pieces.append(pieces[index])
            kept_names.append(name)
    if len(kept_pieces) < len(pieces) and not any(kept_pieces):
        return [], []
    return kept_pieces, kept_names


def join_pieces(pieces: list[str]) -> str | None:
    return "&".join(pieces) if pieces else None
