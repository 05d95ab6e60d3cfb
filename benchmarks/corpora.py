"""Real names and URLs that are at hand without a download."""

import re
import subprocess
from importlib.resources import files


def international_suffixes() -> list[str]:
    """The non-ASCII rules of the bundled Public Suffix List."""
    lines = files("publicsuffixlist").joinpath("public_suffix_list.dat").read_text("utf-8")
    rules = (line for line in lines.splitlines() if not line.startswith("//"))
    return [rule.lstrip("*!.") for rule in rules if not rule.isascii()]


def debian_homepages() -> list[str]:
    """The distinct `Homepage` fields of the package index. Run `apt-get update` first."""
    index = subprocess.run(["apt-cache", "dumpavail"], capture_output=True, check=True).stdout
    return sorted(set(re.findall(r"^Homepage: (.+)$", index.decode(), re.MULTILINE)))
