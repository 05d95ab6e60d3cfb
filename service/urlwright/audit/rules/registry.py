"""What a rule is: a function that yields the faults it sees in a subject."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from urlwright.audit.subject import Subject
from urlwright.syntax.findings import Severity
from urlwright.syntax.spans import Edit, Span


class Fault(NamedTuple):
    span: Span | None
    # The text that should stand in `span`, or a wider edit, or None when the intent is unknown.
    mend: str | Edit | None = None
    # Picks the message `code.variant` instead of `code`.
    variant: str | None = None
    params: Mapping[str, object] | None = None
    severity: Severity | None = None


Find = Callable[[Subject], Iterator[Fault]]

# Traits of a subject that a rule may need, besides the ASCII punctuation in its text.
UNPARSED = "unparsed"
UNUSUAL = "unusual characters"
PARAMS = "parameters"
PUNYCODE = "punycode"
NUMERIC = "numeric host"
BASE = "base"
SECRETS = "secrets"
WRAPPED = "wrapped"
PROTECTED = "protected domains"


class Check(NamedTuple):
    code: str
    find: Find
    # The rule can only fire on a subject with one of these; if there are none, on any.
    needs: frozenset[str]
    # The rule's spans are into the caller's source rather than into the cleaned text.
    reads_source: bool


CHECKS: list[Check] = []


def rule(code: str, *needs: str, reads_source: bool = False) -> Callable[[Find], Find]:
    def register(find: Find) -> Find:
        CHECKS.append(Check(code, find, frozenset(needs), reads_source))
        return find

    return register
