"""`python -m benchmarks [SUITE...]`. docs/performance.md has the method."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

# A suite is a module whose `run` prints its figures and says whether its targets were met.
SUITES = {
    path.stem.replace("_", "-"): f"benchmarks.{path.stem}"
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    if "\ndef run(" in path.read_text("utf-8")
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
chosen = parser.parse_args().suites or list(SUITES)
if unknown := set(chosen) - set(SUITES):
    parser.error(f"no such suite: {', '.join(unknown)}")
met = [import_module(SUITES[name]).run() for name in chosen]
print("Every target was met." if all(met) else "A target was missed.")
sys.exit(not all(met))
