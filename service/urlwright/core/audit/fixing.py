"""Applying a URL's fixes until none is left."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from urlwright.core.audit.lookalikes import NOTHING_PROTECTED
from urlwright.core.audit.repairs import Repair, repair_of
from urlwright.core.audit.report import codes_except, codes_named
from urlwright.core.audit.rules import CHECKS
from urlwright.core.audit.selection import checks_for
from urlwright.core.audit.subject import Subject
from urlwright.core.parse.parser import Parser
from urlwright.core.syntax import limits
from urlwright.core.syntax.catalogue import FixKind
from urlwright.core.syntax.spans import apply_edits

# A round applies every fix that fits beside the others. Only a text made for it needs ten.
_ROUNDS = 12
_UNKNOWN = "unknown-code.codes"
# Rules that offer no fix and are costly enough to skip.
NEVER_MENDED = frozenset(
    {
        *("secret-in-url", "internal-host", "deceptive-userinfo", "redirect-parameter"),
        *("invalid-punycode", "mixed-script-host", "confusable-host", "encoded-traversal"),
        *("invalid-bytes", "control-character", "mixed-array-styles", "duplicate-key"),
    }
)


class Fixed(NamedTuple):
    # The mended text, read for any further audit.
    subject: Subject
    applied: list[str]

    @property
    def text(self) -> str:
        return self.subject.source


class Fixer:
    """One choice of fixes, ready for many URLs.

    `codes` names codes or families, of any severity and kind. With none, it mends the errors
    and warnings whose fix keeps the address or guesses it.
    """

    def __init__(
        self, parser: Parser, codes: Sequence[str] | None = None, safe_only: bool = False
    ) -> None:
        self._parser = parser
        self._is_chosen = codes is not None
        self._kinds: set[FixKind] = {"safe"}
        if not safe_only:
            self._kinds |= {"guess", "change"} if self._is_chosen else {"guess"}
        wanted = (
            codes_except((), "warning") if codes is None else codes_named(tuple(codes), _UNKNOWN)
        )
        self._codes = (wanted - NEVER_MENDED) & {
            it.code for it in CHECKS if it.fix_kind in self._kinds
        }

    def fix(self, source: str) -> Fixed:
        """Mend `source`. One that does not settle is left alone, so a second call agrees."""
        subject = original = Subject(source, self._parser, NOTHING_PROTECTED)
        applied: list[str] = []
        for _ in range(_ROUNDS):
            text, codes = self._round(subject)
            if not codes:
                return Fixed(subject, list(dict.fromkeys(applied)))
            applied += codes
            subject = Subject(text, self._parser, NOTHING_PROTECTED)
        return Fixed(original, [])

    def _round(self, subject: Subject) -> tuple[str, list[str]]:
        """Apply the fixes worst first. One that meets an earlier one waits for the next round."""
        edits: list[tuple[int, int, str]] = []
        codes, room = [], limits.URL_LENGTH - len(subject.source)
        # One mark for each position that an edit covers or touches.
        taken = bytearray(len(subject.source) + 1)
        for _, _, code, repair in sorted(self._repairs(subject)):
            growth = sum([len(text) - (end - start) for start, end, text in repair.edits])
            meets = edits and any(1 in taken[start : end + 1] for start, end, _ in repair.edits)
            if growth <= max(room, 0) and not meets:
                for start, end, _ in repair.edits:
                    taken[start : end + 1] = b"\1" * (end + 1 - start)
                edits += repair.edits
                room -= growth
                codes.append(code)
        return apply_edits(subject.source, sorted(edits, key=itemgetter(0))), codes

    def _repairs(self, subject: Subject) -> Iterator[tuple[int, int, str, Repair]]:
        for check in checks_for(subject, self._codes):
            faults = check.find(subject)
            first = next(faults, None)
            if first is None or (first.severity == "info" and not self._is_chosen):
                continue
            repair = repair_of(subject, check, chain((first,), faults))
            if repair and repair.kind in self._kinds:
                yield check.rank, repair.edits[0][0], check.code, repair
