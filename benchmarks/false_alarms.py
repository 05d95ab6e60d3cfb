"""How often /analyze warns about URLs and names that are known to be ordinary."""

from collections import Counter

import urlwright
from benchmarks.corpora import debian_homepages, international_suffixes
from benchmarks.measuring import print_table


def alarms(urls: list[str]) -> list[set[str]]:
    """Return the codes above `info`, for each URL that draws any."""
    answers = urlwright.analyze.many(urls, min_severity="warning")
    loud = ({found.code for found in answer.findings} for answer in answers)
    return [codes for codes in loud if codes]


def run() -> bool:
    international = [f"https://example.{suffix}/" for suffix in international_suffixes()]
    rows, met = [], True
    for name, urls, most in (
        ("Debian's `Homepage` fields", debian_homepages(), 0.005),
        ("International public suffixes", international, 0.01),
    ):
        loud = alarms(urls)
        counts = Counter(code for codes in loud for code in codes).most_common()
        met &= len(loud) <= most * len(urls)
        share = f"{len(loud)} ({len(loud) / len(urls):.2%})"
        codes = ", ".join(f"`{code}` {count}" for code, count in counts)
        rows.append((name, f"{len(urls):,}", share, f"{most:.1%}", codes))
    print_table(("Corpus", "URLs", "Warning or error", "Target", "Codes"), rows)
    return met
