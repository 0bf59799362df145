"""The most probable of a set of labels: at once, or by a majority of generated contexts."""

import threading
from collections import Counter
from collections.abc import Generator
from statistics import fmean

from tactful.engine.events import DoneEvent, Event, ProgressEvent
from tactful.engine.feeling import weigh_feeling
from tactful.engine.labels import Labels
from tactful.engine.playbook import Playbook
from tactful.engine.reader import EFFORTS, Reader
from tactful.engine.requests import FeelRequest
from tactful.engine.results import Feel
from tactful.engine.workbench import Workbench


class FeelJob:
    def __init__(self, request: FeelRequest, playbook: Playbook) -> None:
        self._request = request
        self._domain = playbook.domain(request.domain)
        self._labels = None if request.labels is None else Labels.of(request.labels)

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        request = self._request
        reader = Reader(bench, cancel, request.text, self._domain)
        if reader.foreign:
            yield DoneEvent(result=Feel(label=None, scores={}, warnings=reader.warnings))
            return
        contexts = reader.contexts(EFFORTS[request.effort], request.seed)
        ballots = []
        for context in contexts or [""]:
            chain = reader.question(self._labels, context)
            ballots.append(weigh_feeling(chain, bench.playbook, self._labels))
            if contexts:
                yield ProgressEvent(done=len(ballots), total=len(contexts))
                bench.give_way()
        scores = _elect(ballots)
        label = next(iter(scores))
        yield DoneEvent(
            result=Feel(label=label, scores=scores, contexts=contexts, warnings=reader.warnings)
        )


def _elect(ballots: list[dict[str, float]]) -> dict[str, float]:
    """Each context votes for its likeliest label, and their mean is one more, divided vote.

    That settles ties, and keeps the majority's label the one with the highest score.
    """
    votes = Counter(next(iter(ballot)) for ballot in ballots if len(ballots) > 1)
    scores = {
        label: (votes[label] + fmean(ballot[label] for ballot in ballots)) / (votes.total() + 1)
        for label in ballots[0]
    }
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))
