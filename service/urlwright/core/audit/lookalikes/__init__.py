"""Hosts made to be mistaken for others, after UTS #39 and Chromium's display policy."""

from urlwright.core.audit.lookalikes.protected import NOTHING_PROTECTED, ProtectedDomains

__all__ = ["NOTHING_PROTECTED", "ProtectedDomains"]
