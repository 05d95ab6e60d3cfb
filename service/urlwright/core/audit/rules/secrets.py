"""Secrets that a URL carries into logs and histories."""

from collections.abc import Iterator

from urlwright.core.audit.rules.registry import Fault, rule
from urlwright.core.audit.subject import Subject
from urlwright.core.secrets.finding import find_secrets


@rule("secret-in-url", "has secrets")
def secret_in_url(subject: Subject) -> Iterator[Fault]:
    password_start, password_end = subject.password_span or (0, 0)
    target = subject.chain and subject.chain.target
    # What a wrapper's target holds is reported as the destination's.
    elsewhere = {secret.name for secret in find_secrets(target.text)} if target else set()
    reported_to = 0
    for start, end, name in subject.secrets:
        in_password = password_start <= start < password_end
        if name and name not in elsewhere and start >= reported_to and not in_password:
            yield Fault((start, end), name=name)
            reported_to = end
