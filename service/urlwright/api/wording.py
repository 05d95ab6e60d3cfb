"""Putting the core's keys and parameters into words, from one catalogue per language."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from werkzeug.http import parse_accept_header

from urlwright.syntax import data
from urlwright.syntax.findings import Cause, Finding
from urlwright.syntax.spans import Span

Json = dict[str, Any]


class Wording:
    def __init__(self, language: str) -> None:
        catalogue = data.load(f"messages/{language}")
        self.language = language
        self.messages: dict[str, str] = catalogue["messages"]
        self.problem_titles: dict[str, str] = catalogue["problems"]
        self.rules: dict[str, dict[str, str]] = catalogue["rules"]

    def say(self, cause: Cause) -> str:
        key, params = cause.key, cause.params
        if not params:
            return self.messages[key]
        return self.messages[key].format_map(
            {name: self.say(it) if isinstance(it, Cause) else it for name, it in params.items()}
        )

    def findings(self, findings: Iterable[Finding]) -> list[Json]:
        return [
            {
                "code": found.code,
                "severity": found.severity,
                "message": self.say(found.cause),
                "span": span_json(found.span),
                "fix": found.fix,
            }
            for found in findings
        ]

    def reason(self, cause: Cause | None) -> Json | None:
        return {"code": cause.code, "message": self.say(cause)} if cause else None


def span_json(span: Span | None) -> Json | None:
    return {"start": span[0], "end": span[1]} if span else None


ENGLISH = Wording("en")
# By primary subtag: Werkzeug's own matching would not give `zh-Hant` or `zh-HK` our `zh-TW`.
LANGUAGES = {"en": ENGLISH, "zh": Wording("zh-TW")}


@lru_cache(maxsize=256)
def wording_for(accept_language: str) -> Wording:
    offers = parse_accept_header(accept_language)
    for tag, quality in sorted(offers, key=lambda offer: -offer[1]):
        primary = "en" if tag == "*" else tag.replace("_", "-").partition("-")[0].lower()
        if quality > 0 and primary in LANGUAGES:
            return LANGUAGES[primary]
    return ENGLISH
