"""Corpus rows as prompts and answers, recorded from the real engine.

The engine is run against a teacher that answers from the row, so the adapter is trained on
exactly the prompts that it will be given.
"""

import random
import threading
from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

from tactful.engine.playbook import Playbook
from tactful.engine.requests import SuggestRequest
from tactful.engine.rewrite_chain import STEPS, start_rewrite
from tactful.engine.rules import HouseRules
from tactful.engine.scene import ME
from tactful.engine.suggest import SuggestJob
from tactful.engine.workbench import Workbench
from tactful.runtimes.protocol import Piece, Prompt, Sampling, Signals, Usage
from training.corpus_files import Row, read_rows, turns, unmarked, untokenised

# A label is one token among the hundred of a full example, and everything after depends on it.
LABEL_WEIGHTS = {"danger": 4.0, "situation": 8.0, "veiled": 3.0, "feeling": 2.0}
COMMENTS = 250
NEVER = threading.Event()


class Exchange(NamedTuple):
    prompt: Prompt
    answer: str
    weight: float


class _TaughtAllError(Exception):
    pass


class Teacher:
    """A runtime that gives the row's labels and texts in turn, and stops the job after them."""

    adapted = True
    jobs_at_once = 1

    def __init__(self, playbook: Playbook, labels: dict[str, str], texts: list[str]) -> None:
        self._labels = {f" {word}": LABEL_WEIGHTS[line] for line, word in labels.items()}
        self._texts = texts[::-1]
        self.usage = Usage()
        self.exchanges: list[Exchange] = []
        self.unsure = False
        self.bench = Workbench(playbook, HouseRules(), lambda: self, _calm, _unused, _unused)

    def score(self, prompt: Prompt, options: Sequence[str], cancel: threading.Event) -> list[float]:
        word = next((word for word in self._labels if word in options), None)
        if word is None:
            raise _TaughtAllError
        self.exchanges.append(Exchange(prompt, word, self._labels[word]))
        return [1.0 if option == word else 0.6 * self._doubt(options) for option in options]

    def _doubt(self, options: Sequence[str]) -> bool:
        return self.unsure and " fault" in options

    def generate(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: threading.Event
    ) -> Generator[Piece, None, None]:
        for stream, prompt in enumerate(prompts):
            if not self._texts:
                raise _TaughtAllError
            text = self._texts.pop()
            self.exchanges.append(Exchange(prompt, f" {text}\n", 1.0))
            yield Piece(stream, text, "stop")

    def count(self, text: str) -> int:
        return len(text) // 4

    def close(self) -> None:
        pass


def _calm(text: str) -> Signals:
    return Signals(0, 0, "", [])


def _unused(*_: object) -> NoReturn:
    raise _TaughtAllError


def chat_lesson(playbook: Playbook, row: Row, seed: int) -> list[Exchange]:
    labels = {
        "danger": playbook.labels["danger"][row.get("danger", "none")],
        "situation": playbook.situations[row["situation"]].word,
    }
    if "feeling" in row:
        labels["veiled"] = playbook.labels["veiled"]["yes" if row.get("veiled") else "no"]
        labels["feeling"] = row["feeling"]
    fields = {name: row.get(name) for name in ("tone", "intent", "background")}
    request = SuggestRequest.of(turns=turns(row), me=ME, seed=seed, **fields)
    # A full stop would cost the model one more token for every thought.
    notes = [row[k].rstrip(".") for k in ("about", "wants", "cause", "mine", "plan") if k in row]
    replies = row.get("replies", [])

    teachers = [Teacher(playbook, labels, notes + replies)]
    if "clarify" in row and not fields["intent"] and not fields["tone"]:
        teachers.append(Teacher(playbook, labels, [*notes, *replies[:2], row["clarify"]]))
        teachers[1].unsure = True
    for teacher in teachers:
        with suppress(_TaughtAllError):
            list(SuggestJob(request, playbook).run(teacher.bench, NEVER))
    return [exchange for teacher in teachers for exchange in teacher.exchanges]


def draft_lesson(playbook: Playbook, row: Row, seed: int) -> list[Exchange]:
    teacher = Teacher(playbook, {}, [row[k] for k in ("feeling", "needs", "lands", "rewrite")])
    draft, _ = unmarked(row["draft"])
    chain = start_rewrite(teacher.bench, draft, row.get("chat", []), row["tone"], seed, NEVER)
    for step in STEPS:
        chain.think(step)
    chain.note("guideline")
    list(chain.respond([""], 0, 0, 0))
    return teacher.exchanges


def comment_lessons(playbook: Playbook, data: Path, draw: random.Random) -> list[list[Exchange]]:
    """ParaDetox has no thoughts, so stock ones stand in and only its rewrite is taught."""
    rows = [row for row in read_rows(data / "paradetox.jsonl") if len(row["hostile"].split()) > 9]
    thoughts = {"feeling": "annoyed", "needs": "to make my point", "lands": "rude"}
    pairs = [
        {"draft": untokenised(row["hostile"]), "rewrite": untokenised(row["references"][0])}
        for row in draw.sample(rows, COMMENTS)
    ]
    return [
        draft_lesson(playbook, pair | thoughts | {"tone": "neutral"}, seed)[-1:]
        for seed, pair in enumerate(pairs)
    ]
