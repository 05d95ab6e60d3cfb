"""Print docs/rules.md from the catalogue. `make generated` runs this."""

import json
import sys

from urlwright.api.wording import ENGLISH
from urlwright.syntax import data
from urlwright.syntax.findings import FAMILIES

HEAD = """\
# Rules

<!-- Written by `make generated` from service/urlwright/data. -->

Every finding code, with a request that draws it and one that does not. An `error` is broken or
dangerous, a `warning` is probably a mistake, and `info` is advice. `ignore` in `/analyze` takes
codes and family names. `GET /rules` serves this list in English or Traditional Chinese.
"""


def reference() -> str:
    rules = data.load("rules")
    by_family = {f: [code for code in rules if rules[code]["family"] == f] for f in FAMILIES}
    lines = [HEAD, "| Family | Codes |", "|---|---|"]
    for family, codes in by_family.items():
        lines.append(f"| `{family}` | {', '.join(f'[{code}](#{code})' for code in codes)} |")
    for family, codes in by_family.items():
        lines.append(f"\n## {family.replace('-', ' ').capitalize()}")
        for code in codes:
            rule, words = rules[code], ENGLISH.rules[code]
            lines += [
                f"\n### {code}\n",
                f"**{words['title']}** ({rule['severity']}). {words['description']}\n",
                f"```text\nPOST {rule.get('route', '/analyze')}",
                f"draws:  {json.dumps(rule['draws'], ensure_ascii=False)}",
                f"mended: {json.dumps(rule['mended'], ensure_ascii=False)}\n```",
            ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
