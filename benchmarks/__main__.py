"""`python -m benchmarks [speed] [heaviest] [false-alarms]`. docs/performance.md has the method."""

import argparse
import sys

from benchmarks import false_alarms, heaviest, speed

SUITES = {"speed": speed.run, "heaviest": heaviest.run, "false-alarms": false_alarms.run}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
chosen = parser.parse_args().suites or list(SUITES)
if unknown := set(chosen) - set(SUITES):
    parser.error(f"no such suite: {', '.join(unknown)}")
met = [SUITES[name]() for name in chosen]
print("Every target was met." if all(met) else "A target was missed.")
sys.exit(not all(met))
