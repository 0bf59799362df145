"""Everything that a job works with."""

from collections.abc import Callable
from dataclasses import dataclass

from tactful.engine.playbook import Playbook
from tactful.engine.rules import HouseRules
from tactful.runtimes.protocol import Embedder, Runtime, Sensor, Vision


@dataclass
class Workbench:
    """The models load on first use: a draft that is fine never needs the large one."""

    playbook: Playbook
    rules: HouseRules
    load_runtime: Callable[[], Runtime]
    sense: Sensor
    embed: Embedder
    see: Vision
    lacks_languages: Callable[[], bool] = lambda: False
    parallel: int = 1
    """How many requests the runtime takes at once."""
    give_way: Callable[[], None] = lambda: None
    """Lets waiting jobs go first. A long job calls it between its steps."""

    @property
    def runtime(self) -> Runtime:
        return self.load_runtime()

    @property
    def english_only(self) -> bool:
        self.load_runtime()  # Only loading settles which model it is.
        return self.lacks_languages()
