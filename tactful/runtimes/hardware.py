"""What this machine can give the model."""

import math
import os
from pathlib import Path

import psutil


def usable_cores() -> int:
    """Physical cores, less what an affinity mask or a container's CPU quota withholds."""
    limits = [psutil.cpu_count(logical=False) or os.cpu_count() or 1]
    if hasattr(os, "sched_getaffinity"):
        limits.append(len(os.sched_getaffinity(0)))
    quota = Path("/sys/fs/cgroup/cpu.max")
    if quota.exists():
        allowed, period = quota.read_text().split()
        if allowed != "max":
            limits.append(math.ceil(int(allowed) / int(period)))
    return min(limits)
