"""A URL under audit, made fit for a log line."""

from operator import itemgetter

from urlwright.core.audit.lookalikes import NOTHING_PROTECTED
from urlwright.core.audit.subject import Subject
from urlwright.core.secrets.finding import Secret, find_secrets
from urlwright.core.secrets.redaction import REDACTED, redact_found


def redacted_of(subject: Subject) -> str:
    redacted = redact_found(subject.source, subject.cleaned, subject.secrets)
    target = subject.chain and subject.chain.target
    if target and find_secrets(target.text) and _still_carries_secret(redacted, subject):
        tail = Secret(subject.layout.tail_start + 1, len(subject.text))
        secrets = sorted([*subject.secrets, tail], key=itemgetter(0))
        return redact_found(subject.source, subject.cleaned, secrets)
    return redacted


def _still_carries_secret(redacted: str, subject: Subject) -> bool:
    """Tell whether a wrapper's own spelling of its target hid a secret from redaction."""
    chain = Subject(redacted, subject.parser, NOTHING_PROTECTED).chain
    text = chain.target.text if chain and chain.target else ""
    return any(text[start:end] != REDACTED for start, end, _ in find_secrets(text))
