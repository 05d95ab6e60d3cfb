"""Which rules to run: those that are wanted, less those that opt out of the subject."""

from functools import lru_cache
from itertools import compress
from operator import attrgetter

from urlwright.core.audit.lookalikes import NOTHING_PROTECTED
from urlwright.core.audit.rules import CHECKS
from urlwright.core.audit.rules.registry import END, Check, Trait
from urlwright.core.audit.subject import Subject
from urlwright.core.parse.addresses import is_special_use

_PIECES = sorted({piece for check in CHECKS for piece in check.pieces})


def checks_for(subject: Subject, codes: frozenset[str]) -> list[Check]:
    """Return the rules to run, worst first."""
    lowered = subject.text.lower() + END
    pieces = tuple([piece for piece in _PIECES if piece in lowered])
    return _checks_for(codes, _traits(subject), pieces)


def _traits(subject: Subject) -> tuple[Trait, ...]:
    domain, path = subject.domain or "", subject.path
    traits: dict[Trait, object] = {
        "unparsed": subject.failure,
        "irregular": not subject.is_plain,
        "punycode": "xn--" in domain,
        "special use": is_special_use(domain),
        "has placeholders": subject.placeholders,
        "has params": subject.params,
        "has trackers": subject.trackers,
        "has nested": subject.nested,
        "second question mark": subject.text.count("?") > 1 or subject.is_query,
        "escape in path": "%" in path,
        "is signed": subject.signing,
        "capitals": path != path.lower() or "%" in path,
        "dotted path": "." in path,
        "has base": subject.parser.base,
        "has secrets": subject.secrets,
        "is wrapped": subject.chain,
        "protected": subject.protected is not NOTHING_PROTECTED,
    }
    return tuple(compress(traits, traits.values()))


@lru_cache(maxsize=4096)
def _checks_for(
    codes: frozenset[str], traits: tuple[Trait, ...], pieces: tuple[str, ...]
) -> list[Check]:
    return [
        check
        for check in sorted(CHECKS, key=attrgetter("rank"))
        if check.code in codes and not check.skips(traits, pieces)
    ]
