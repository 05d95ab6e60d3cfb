"""Secrets that a URL carries into logs and histories."""

from collections.abc import Iterator

from urlwright.core.audit.rules.registry import Fault, rule
from urlwright.core.audit.subject import Subject
from urlwright.core.secrets.finding import find_secrets


@rule("secret-in-url", "has secrets")
def secret_in_url(subject: Subject) -> Iterator[Fault]:
    target = subject.chain and subject.chain.target
    # What a wrapper's target holds is reported as the destination's.
    elsewhere = {(it.kind, it.name) for it in find_secrets(target.text)} if target else set()
    # Userinfo has a finding of its own.
    userinfo_start, userinfo_end = subject.meant.userinfo or (0, 0)
    for start, end, kind, name, by_design in subject.secrets:
        is_userinfo = kind == "userinfo" or userinfo_start <= start < end <= userinfo_end
        if not (by_design or is_userinfo or (kind, name) in elsewhere):
            yield Fault((start, end), variant=None if name else kind, name=name)
