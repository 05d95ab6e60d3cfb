"""What a rule is: a function that yields the faults it sees in a subject."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto

from urlwright.audit.subject import Subject
from urlwright.syntax.findings import Severity
from urlwright.syntax.spans import Edit, Span


@dataclass(slots=True)
class Fault:
    span: Span | None
    # The text that should stand in `span`, or a wider edit, or None when the intent is unknown.
    mend: str | Edit | None = None
    # Picks the message `code.variant` instead of `code`.
    variant: str | None = None
    params: Mapping[str, object] | None = None
    severity: Severity | None = None


Find = Callable[[Subject], Iterator[Fault]]


class Trait(IntEnum):
    """What a rule may need of a subject, besides a piece of its text."""

    UNPARSED = auto()
    # Anything but a plain URL: see `Url.from_plain`.
    IRREGULAR = auto()
    PUNYCODE = auto()
    SPECIAL_USE = auto()
    PARAMS = auto()
    SIGNED = auto()
    CAPITALS = auto()
    DOTTED_PATH = auto()
    BASE = auto()
    SECRETS = auto()
    WRAPPED = auto()
    PROTECTED = auto()


# In a needed piece of text, the end of the whole text.
END = "\n"


@dataclass(slots=True)
class Check:
    code: str
    find: Find
    # The rule can only fire on a subject with one of these traits, or with one of these pieces
    # in its lower-cased text. Skipping it otherwise is most of the audit's speed.
    needs: frozenset[Trait | str]
    # The rule's spans are into the caller's source rather than into the cleaned text.
    reads_source: bool


CHECKS: list[Check] = []


def rule(code: str, *needs: Trait | str, reads_source: bool = False) -> Callable[[Find], Find]:
    def register(find: Find) -> Find:
        CHECKS.append(Check(code, find, frozenset(needs), reads_source))
        return find

    return register
