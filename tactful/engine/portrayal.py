"""Captions and descriptions: the same chain about a subject, with different steps and checks."""

import threading
from collections.abc import Generator
from itertools import cycle, islice

from tactful.engine.attempts import passing, shortfall
from tactful.engine.chain import Chain
from tactful.engine.events import DoneEvent, Event, ThoughtEvent
from tactful.engine.feeling import as_cause, weigh_feeling
from tactful.engine.language import NOT_ENGLISH
from tactful.engine.playbook import Playbook, Tone
from tactful.engine.portrayal_checks import PortrayalChecks
from tactful.engine.requests import CaptionRequest, DescribeRequest
from tactful.engine.results import Captions, Description, Thought
from tactful.engine.subject import Account, Subject
from tactful.engine.workbench import Workbench

TOKENS = {"caption": 32, "describe": 64}
GENTLE = "respectful"
# How likely the model must find a tragedy, without and with a word such as "killed" in the text.
TRAGIC, TRAGIC_IF_NAMED = 0.6, 0.25


class _Portrayal:
    """Building it checks the request, so that bad input never waits for a model."""

    job: str

    def __init__(self, request: CaptionRequest | DescribeRequest, playbook: Playbook) -> None:
        self._seed = request.seed
        self._tone = playbook.tone(self.job, request.tone)
        self._subject = Subject(request)
        self.thoughts: list[Thought] = []
        self.warnings: list[str] = []

    def _write(
        self, bench: Workbench, cancel: threading.Event, count: int, noun: str
    ) -> Generator[Event, None, list[str]]:
        playbook, kind = bench.playbook, self._subject.kind
        account = self._subject.account(bench, cancel)
        if account.foreign and bench.english_only:
            self.warnings.append(NOT_ENGLISH)
            return []
        self.warnings += account.warnings
        chain = self._chain(bench, account, cancel)
        self.thoughts = chain.thoughts
        tragic = self._is_tragic(chain, playbook, account)
        name, tone = self._safe_tone(playbook, tragic)
        chain.set(tone=name)
        notes = {"content": account.text}
        if kind == "picture":
            chain.observe("content", account.text)
        else:
            notes["content"] = as_cause(chain.think("content"))
        yield ThoughtEvent(thought=chain.thoughts[-1])
        notes["feeling"] = next(iter(weigh_feeling(chain, playbook)))
        chain.settle("feeling", notes["feeling"])
        yield ThoughtEvent(thought=chain.thoughts[-1])
        notes["plan"] = as_cause(chain.think("plan"))
        yield ThoughtEvent(thought=chain.thoughts[-1])

        chain = self._chain(
            bench, account, cancel, tone=name, guidelines=[tone.text], thoughts=notes
        )
        opening = chain.announce()
        checks = PortrayalChecks(
            bench, self.job, self._subject, account, opening, tone, tragic=tragic
        )
        texts: list[str] = []
        for approach in islice(
            cycle(tone.approaches or playbook.jobs[self.job].approaches or [""]), count
        ):
            label = f"{len(texts) + 1}. ({approach})"
            for text, _ in passing(
                chain, [label], checks.admit, TOKENS[self.job], 0, checks.unseen
            ):
                chain.keep(label, f'{text}"')
                texts.append(text)
        self.warnings += shortfall(len(texts), count, noun, f"{noun}s")
        return texts

    def _chain(
        self, bench: Workbench, account: Account, cancel: threading.Event, **values: object
    ) -> Chain:
        about = {"kind": self._subject.kind, "subject": account.text, "foreign": account.foreign}
        chain = Chain(
            bench.runtime, bench.playbook, self.job, cancel, self._seed, **about, **values
        )
        chain.drop_adapter()
        return chain

    def _is_tragic(self, chain: Chain, playbook: Playbook, account: Account) -> bool:
        named = playbook.find("tragedy", f"{account.text}\n{self._subject.whole}")
        topics = chain.weigh("topic", playbook.labels["grave"] | playbook.labels["light"])
        grave = sum(topics[topic] for topic in playbook.labels["grave"])
        return grave >= (TRAGIC_IF_NAMED if named else TRAGIC)

    def _safe_tone(self, playbook: Playbook, tragic: bool) -> tuple[str, Tone]:
        name, tone = self._tone
        if not (tragic and "loss" in tone.not_for):
            return name, tone
        self.warnings.append(f"The {name} tone could hurt here, so the {GENTLE} one is used.")
        return playbook.tone(self.job, GENTLE)


class CaptionJob(_Portrayal):
    job = "caption"

    def __init__(self, request: CaptionRequest, playbook: Playbook) -> None:
        super().__init__(request, playbook)
        self._count = request.count

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        texts = yield from self._write(bench, cancel, self._count, "caption")
        yield DoneEvent(
            result=Captions(captions=texts, thoughts=self.thoughts, warnings=self.warnings)
        )


class DescribeJob(_Portrayal):
    job = "describe"

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        texts = yield from self._write(bench, cancel, 1, "description")
        yield DoneEvent(
            result=Description(text="".join(texts), thoughts=self.thoughts, warnings=self.warnings)
        )
