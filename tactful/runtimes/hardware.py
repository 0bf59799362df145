"""What this machine can give the model."""

import math
import os
import platform
import shutil
from pathlib import Path
from typing import NamedTuple

import psutil

from tactful.runtimes.precision import GB


class Machine(NamedTuple):
    cores: int
    memory: float
    card: float | None = None
    """The GB that are free on a CUDA card."""
    apple: bool = False

    def __str__(self) -> str:
        processor = "Apple silicon" if self.apple else f"{self.cores} core{'s' * (self.cores > 1)}"
        return f"{processor} and {self.memory:.0f} GB of memory"


def this_machine(*, with_card: bool = True) -> Machine:
    apple = (platform.system(), platform.machine()) == ("Darwin", "arm64")
    card = _free_on_card() if with_card else None
    return Machine(usable_cores(), _usable_memory() / GB, card, apple)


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


def _usable_memory() -> int:
    limit = Path("/sys/fs/cgroup/memory.max")
    allowed = limit.read_text().strip() if limit.exists() else "max"
    total = psutil.virtual_memory().total
    return total if allowed == "max" else min(total, int(allowed))


def _free_on_card() -> float | None:
    """torch is slow to import, so it is asked only where NVIDIA's driver is installed."""
    if not shutil.which("nvidia-smi"):
        return None
    import torch

    try:
        return torch.cuda.mem_get_info()[0] / GB if torch.cuda.is_available() else None
    except RuntimeError:  # The card is too full even to be opened.
        return None
