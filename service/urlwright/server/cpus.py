"""How many processors this process may really use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath


def usable_cpus(
    cgroup: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> int:
    """`os.cpu_count` sees the whole machine, whatever limit the container or the unit has."""
    pinned = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    cpus = len(pinned) if pinned else os.cpu_count() or 1
    for files in _quota_files(cgroup, membership):
        # No limit reads as "max" or -1.
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join(file.read_text() for file in files).split())
            if quota > 0:
                cpus = min(cpus, math.ceil(quota / period))
    return cpus


def _quota_files(cgroup: Path, membership: Path) -> Iterator[list[Path]]:
    """Yield the files of a quota and its period, for our own group and each one above it."""
    groups: dict[str, str] = {}
    with suppress(OSError):
        for line in membership.read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            groups |= dict.fromkeys(controllers.split(","), group)
    # Version 2 names no controller.
    for controller, names in (("", ["max"]), ("cpu", ["cfs_quota_us", "cfs_period_us"])):
        own = PurePosixPath(groups.get(controller, "").lstrip("/"))
        for folder in (own, *own.parents):
            yield [cgroup / controller / folder / f"cpu.{name}" for name in names]
