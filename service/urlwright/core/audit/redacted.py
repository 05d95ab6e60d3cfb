"""A URL under audit, made fit for a log line."""

from urlwright.core.audit.subject import Subject
from urlwright.core.secrets.redaction import redact_found


def redacted_of(subject: Subject) -> str:
    return redact_found(subject.source, subject.cleaned, subject.secrets)
