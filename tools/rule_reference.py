"""Print docs/rules.md from the catalogue. `make generated` runs this."""

import json
import sys

from urlwright.api.app import create_app
from urlwright.api.wording import ENGLISH
from urlwright.syntax.findings import FAMILIES, RULES

HEAD = """\
# Rules

<!-- Written by `make generated` from service/urlwright/data. -->

Every finding code, with a request that draws it and one that does not. An `error` is broken or
dangerous, a `warning` is probably a mistake, and `info` is advice. `ignore` in `/analyze` takes
codes and family names. `GET /rules` serves this list in English or Traditional Chinese.

Where a rule is marked "with a fix", the mended input is the finding's own `fix`. Elsewhere it is
one of several that a person might choose, and some findings, such as `signed-url`, need no mending.
"""
_CLIENT = create_app().test_client()


def reference() -> str:
    by_family = {f: [code for code in RULES if RULES[code].family == f] for f in FAMILIES}
    lines = [HEAD, "| Family | Codes |", "|---|---|"]
    for family, codes in by_family.items():
        lines.append(f"| `{family}` | {', '.join(f'[{code}](#{code})' for code in codes)} |")
    for family, codes in by_family.items():
        lines += [f"\n## {family.replace('-', ' ').capitalize()}", *map(_section, codes)]
    return "\n".join(lines) + "\n"


def _section(code: str) -> str:
    _, severity, example = RULES[code]
    words = ENGLISH.rules[code]
    answer = _CLIENT.post(example["route"], json=example["draws"]).json
    has_fix = any(found["code"] == code and found["fix"] for found in answer["findings"])
    return f"""
### {code}

**{words["title"]}** ({severity}{", with a fix" if has_fix else ""}). {words["description"]}

```text
POST {example["route"]}
draws:  {json.dumps(example["draws"])}
mended: {json.dumps(example["mended"])}
```"""


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
