"""What differs between the data that was sent and what a backend reads back."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from urlwright.core.codec.percent import escape_component
from urlwright.core.query.readers import FLAT_BACKENDS, READERS, go
from urlwright.core.syntax.findings import RefusalError, quotable
from urlwright.core.syntax.wording import Cause

# Data whose scalars are text. None is a null that is written as a bare key.
Tree: TypeAlias = "str | list[Tree] | dict[str, Tree] | None"
_Loss = tuple[str, dict[str, Any]]


def reads_back_whole(sent: Mapping[str, Tree], query: str, backend: str) -> bool:
    """Tell whether a nesting backend loses nothing, without the cost of saying what it loses."""
    try:
        return _same(dict(sent), READERS[backend](query))
    except RefusalError:
        return False


def _same(sent: Tree, read: object) -> bool:
    if isinstance(sent, dict) and isinstance(read, dict):
        return sent.keys() == read.keys() and all(_same(sent[key], read[key]) for key in sent)
    if isinstance(sent, list) and isinstance(read, list):
        return len(sent) == len(read) and all(map(_same, sent, read))
    return sent == read or (sent is None and read == "")


def losses(sent: Mapping[str, Tree], query: str, backend: str) -> Iterator[_Loss]:
    """Yield the first loss under each top-level name. Values are never quoted."""
    if backend == "go" and go.has_too_many_pairs(query):
        yield "lossy-query.too-many", {"limit": go.PAIR_LIMIT}
        return
    try:
        read = READERS[backend](query)
    except RefusalError as refusal:
        yield "lossy-query.refused", {"why": refusal.cause}
        return
    strangers = [name for name in read if name not in sent]
    for name, value in sent.items():
        if name not in read:
            yield _missing(name, value, backend, strangers)
            continue
        arrived = read[name]
        if backend in FLAT_BACKENDS and not isinstance(value, list | dict):
            value = [value]
        if loss := _difference(quotable(name), value, arrived):
            yield loss


def _missing(name: str, value: Tree, backend: str, strangers: list[str]) -> _Loss:
    path = quotable(name)
    if _is_hollow(value):
        return "lossy-query.empty", {"path": path}
    if backend in FLAT_BACKENDS and any(other.startswith(f"{name}[") for other in strangers):
        return "lossy-query.flat", {"path": path}
    # A reader that rewrites names does so whatever stands beside them.
    if name and (alias := next(iter(_read_name(name, backend)), name)) != name:
        return "lossy-query.renamed", {"path": path, "alias": quotable(alias)}
    return "lossy-query.dropped", {"path": path}


def _read_name(name: str, backend: str) -> Mapping[str, object]:
    try:
        return READERS[backend](escape_component(name) + "=")
    except RefusalError:
        return {}


def _is_hollow(value: Tree) -> bool:
    """Tell whether there is no scalar in `value`, and so nothing to write."""
    if isinstance(value, dict):
        return all(map(_is_hollow, value.values()))
    return isinstance(value, list) and all(map(_is_hollow, value))


def _difference(path: str, sent: Tree, read: object) -> _Loss | None:
    if isinstance(sent, dict) and isinstance(read, dict):
        for field, value in sent.items():
            inner = f"{path}[{quotable(field)}]"
            if field not in read:
                kind = "empty" if _is_hollow(value) else "dropped"
                return f"lossy-query.{kind}", {"path": inner}
            if loss := _difference(inner, value, read[field]):
                return loss
        if len(sent) == len(read):
            return None
    elif isinstance(sent, list) and isinstance(read, list) and len(sent) == len(read):
        differences = (
            _difference(f"{path}[{index}]", value, read[index]) for index, value in enumerate(sent)
        )
        return next(filter(None, differences), None)
    elif _same(sent, read):
        return None
    elif not isinstance(sent, list | dict) and not isinstance(read, list | dict):
        return "lossy-query.changed", {"path": path}
    return "lossy-query.shape", {"path": path, "sent": _shape(sent), "read": _shape(read)}


def _shape(value: object) -> Cause:
    if isinstance(value, list | dict):
        return Cause(
            "shape.list" if isinstance(value, list) else "shape.object", {"size": len(value)}
        )
    return Cause("shape.single")
