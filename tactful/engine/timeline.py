"""Each person's feeling over the course of a conversation."""

import threading
from collections.abc import Generator

from tactful.engine.events import DoneEvent, Event, ProgressEvent
from tactful.engine.feeling import weigh_feeling
from tactful.engine.lexicon import valence
from tactful.engine.playbook import Playbook
from tactful.engine.reader import Reader
from tactful.engine.requests import TimelineRequest
from tactful.engine.results import Moment, Timeline
from tactful.engine.scene import spoken
from tactful.engine.workbench import Workbench


class TimelineJob:
    def __init__(self, request: TimelineRequest, playbook: Playbook) -> None:
        turns = spoken(request.conversation())
        self._turns, self._total = turns[-request.last :], len(turns)

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        result, count = Timeline(), len(self._turns)
        if count < self._total:
            result.warnings.append(f"Read the last {count} of {self._total:,} messages.")
        for done, turn in enumerate(self._turns):
            yield ProgressEvent(done=done, total=count)
            reader = Reader(bench, cancel, turn.text, None)
            result.warnings += [new for new in reader.warnings if new not in result.warnings]
            if not reader.foreign:
                scores = weigh_feeling(reader.question(), bench.playbook)
                result.moments.append(
                    Moment(
                        turn=self._total - count + done,
                        speaker=turn.speaker,
                        text=turn.text,
                        label=next(iter(scores)),
                        valence=valence(scores),
                    )
                )
            bench.give_way()
        yield DoneEvent(result=result)
