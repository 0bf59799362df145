"""Open-ended emotions with their reasons, from several explanations for each context."""

import random
import threading
from collections.abc import Generator, Iterator
from itertools import accumulate

from tactful.engine.chain import Chain
from tactful.engine.events import DoneEvent, Event, ProgressEvent
from tactful.engine.feeling import as_cause, is_complete
from tactful.engine.lexicon import adjectives
from tactful.engine.playbook import Playbook
from tactful.engine.reader import EFFORTS, NUCLEUS, Reader
from tactful.engine.requests import ExplainRequest
from tactful.engine.results import Explanation
from tactful.engine.vote import Candidate, soft_vote
from tactful.engine.workbench import Workbench

# Asked for the reason of an unlikely emotion, a model invents one.
LEAST_LIKELY = 0.02
NO_REASON = "The model gave no complete reason. Try more effort or another seed."


class ExplainJob:
    def __init__(self, request: ExplainRequest, playbook: Playbook) -> None:
        self._request, self._playbook = request, playbook
        self._domain = playbook.domain(request.domain)
        self._effort = EFFORTS[request.effort]

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        request = self._request
        reader = Reader(bench, cancel, request.text, self._domain)
        result = Explanation(warnings=reader.warnings)
        if not reader.foreign:
            steps = self._effort.contexts + 1
            yield ProgressEvent(done=0, total=steps)
            result.contexts = reader.contexts(self._effort, request.seed)
            candidates: list[Candidate] = []
            for done, context in enumerate(result.contexts or [""], 1):
                if context:
                    yield ProgressEvent(done=done, total=steps)
                    bench.give_way()
                candidates += self._explain(reader.question(None, context), done)
            result.emotions = soft_vote(candidates, bench.embed)[: request.top]
            if not result.emotions:
                result.warnings.append(NO_REASON)
        yield DoneEvent(result=result)

    def _explain(self, chain: Chain, context: int) -> Iterator[Candidate]:
        seed = self._request.seed + context * 100
        # Choosing among the lexicon's words wastes no sample on one that is not an emotion.
        drawn = self._draw(chain.weigh("feeling", adjectives()), seed)
        values = [{"feeling": emotion} for emotion, _ in drawn]
        for index, written in chain.branch("reason", values, self._effort.sampling(seed)):
            if is_complete(self._playbook, reason := as_cause(written)):
                yield Candidate(*drawn[index], reason)

    def _draw(self, scores: dict[str, float], seed: int) -> list[tuple[str, float]]:
        """The emotions to explain, each with the weight of its vote."""
        if not self._effort.temperature:
            wanted = max(self._request.top, self._effort.explanations)
            likeliest, *others = list(scores.items())[:wanted]
            return [likeliest, *(pair for pair in others if pair[1] >= LEAST_LIKELY)]
        size = 1 + sum(total < NUCLEUS for total in accumulate(scores.values()))
        emotions, shares = list(scores)[:size], list(scores.values())[:size]
        drawn = random.Random(seed).choices(emotions, shares, k=self._effort.explanations)
        return [(emotion, 1.0) for emotion in sorted(drawn)]
