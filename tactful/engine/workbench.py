"""Everything that a job works with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tactful.engine.playbook import Playbook
from tactful.engine.rules import HouseRules
from tactful.runtimes.protocol import Runtime


@dataclass
class Signals:
    """What the small encoder sees in one short text. All are probabilities."""

    hostile: float
    danger: float
    kind: str
    offsets: list[tuple[int, int]]
    marked: NDArray[np.float32]
    """For the token at each offset, that it is one of the hostile words."""


class Sensor(Protocol):
    def __call__(self, texts: list[str]) -> list[Signals]: ...


@dataclass
class Workbench:
    """The models load on first use: a draft that is fine never needs the large one."""

    playbook: Playbook
    rules: HouseRules
    load_runtime: Callable[[], Runtime]
    sense: Sensor
    english_only: bool = False

    @property
    def runtime(self) -> Runtime:
        return self.load_runtime()
