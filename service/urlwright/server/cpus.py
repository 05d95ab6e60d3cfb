"""How many processors this process may really use."""

import math
import os
from contextlib import suppress
from pathlib import Path

# The files that hold a container's quota and period, under cgroup v2 and under v1.
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def usable_cpus(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """`os.cpu_count` sees the whole machine, whatever limit the container has."""
    pinned = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    cpus = len(pinned) if pinned else os.cpu_count() or 1
    for names in _QUOTA_FILES:
        # No limit reads as "max" or -1.
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((cgroup / n).read_text() for n in names).split())
            if quota > 0:
                return min(cpus, math.ceil(quota / period))
    return cpus
