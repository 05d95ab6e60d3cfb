from collections.abc import Iterator

from urlwright.cli.reports import Asked
from urlwright.cli.reports.layout import coloured, label, table
from urlwright.operations.compare import CompareResponse, Difference

_ROLES = {"identical": "ok", "equivalent": "ok", "similar": "warning", "different": "error"}
# Where two values share this much, the eye needs help to find what they do not.
_HARD_TO_SPOT = 12


def report(asked: Asked, answer: CompareResponse) -> str:
    level = coloured(answer.level, _ROLES[answer.level])
    heading = f"{level}: {label(f'level-{answer.level}', asked.language)}"
    if answer.differences:
        kinship = "origin" if answer.same_origin else "site" if answer.same_site else "nothing"
        heading += label(f"same-{kinship}", asked.language)
    if asked.place:
        heading = f"{asked.place}: {heading}"
    rows = [row for difference in answer.differences for row in _rows(difference, asked.language)]
    return f"{heading}\n{table(rows)}" if rows else heading


def _rows(difference: Difference, language: str) -> Iterator[tuple[str, str]]:
    a, b = difference.a, difference.b
    yield difference.part, "" if difference.name is None else difference.name or '""'
    for field, value in (("a", a), ("b", b)):
        yield f"  {field}", value or label("absent" if value is None else "empty", language)
    if a and b and a != b:
        before = _shared(a, b)
        after = _shared(a[before:][::-1], b[before:][::-1])
        if before + after >= _HARD_TO_SPOT:
            yield "", " " * before + "^" * (max(len(a), len(b)) - before - after)


def _shared(a: str, b: str) -> int:
    """Count the characters with which both begin."""
    length = min(len(a), len(b))
    return next((index for index in range(length) if a[index] != b[index]), length)
