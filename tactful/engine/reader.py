"""One text before the model: its generated contexts, and the question of what its writer feels."""

import threading
from typing import NamedTuple

from tactful.engine.chain import Chain
from tactful.engine.labels import Labels
from tactful.engine.language import NOT_ENGLISH, is_foreign
from tactful.engine.text import SHORTENED, ends, one_line
from tactful.engine.workbench import Workbench
from tactful.runtimes.protocol import Sampling

TEXT_TOKENS = 768
DEFAULT_DOMAIN = "account"
NUCLEUS, MOST_TOKENS = 0.9, 60


class Effort(NamedTuple):
    contexts: int
    explanations: int
    """For each context. At no temperature, they are of the likeliest emotions."""
    temperature: float

    def sampling(self, seed: int) -> Sampling:
        return Sampling(MOST_TOKENS, self.temperature, NUCLEUS, seed)


# A single context misleads more often than it helps, so the quickest effort has none.
EFFORTS = {"quick": Effort(0, 3, 0), "thorough": Effort(3, 5, 0.7), "paper": Effort(10, 10, 1)}


class Reader:
    def __init__(
        self, bench: Workbench, cancel: threading.Event, text: str, domain: str | None
    ) -> None:
        self._bench, self._cancel, self._named = bench, cancel, domain
        self._domain = bench.playbook.domains[domain or DEFAULT_DOMAIN]
        self._examples = [example.model_dump() for example in self._domain.examples]
        whole = one_line(text)
        self._text = ends(whole, TEXT_TOKENS, bench.runtime.count)
        self.foreign = bench.english_only and is_foreign(self._text)
        self.warnings = [NOT_ENGLISH] if self.foreign else [SHORTENED] * (self._text != whole)

    def contexts(self, effort: Effort, seed: int) -> list[str]:
        if not effort.contexts:
            return []
        chain = self._chain("context", examples=self._examples, domain=self._domain.about)
        chain.drop_adapter()
        chain.note("text", self._text)
        written = dict(chain.branch("context", [{}] * effort.contexts, effort.sampling(seed)))
        return [context for _, context in sorted(written.items())]

    def question(self, labels: Labels | None = None, context: str = "") -> Chain:
        """A chain that is ready for the feeling."""
        about = self._domain.about if self._named else ""
        chain = self._chain("feel", domain=about, labels=labels and labels.definitions)
        chain.show(self._examples)
        chain.note("text", self._text)
        if context:
            chain.note("context", context)
        return chain

    def _chain(self, job: str, **content: object) -> Chain:
        return Chain(self._bench.runtime, self._bench.playbook, job, self._cancel, 0, **content)
