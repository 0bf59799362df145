"""The emotional chain of thought: P, R = L(C, E, G, T).

Content and a tone go in with guidelines and sampled steps; thoughts and a response come out.
The engine writes each question into the model's answer and lets the model finish the line, so
the structure never depends on the model, and each line is conditioned on all the earlier ones.
"""

import random
import threading
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from tactful.engine.playbook import Playbook, template
from tactful.engine.results import Thought
from tactful.engine.text import finish_sentence, whole_sentences
from tactful.runtimes.protocol import Prompt, Runtime, Sampling

THOUGHT_TOKENS = 32


class Chain:
    def __init__(
        self,
        runtime: Runtime,
        playbook: Playbook,
        job: str,
        cancel: threading.Event,
        seed: int = 0,
        **content: Any,
    ) -> None:
        self._runtime, self._cancel, self._seed = runtime, cancel, seed
        self._frame = playbook.frames[job]
        draw = random.Random(seed)
        pools = playbook.pools.get(job, {})
        self._steps = {step: draw.choice(pool) for step, pool in pools.items()}
        self._values: dict[str, Any] = {
            "principles": playbook.jobs[job].text,
            "situations": playbook.situations,
            "adapted": runtime.adapted,
            "examples": [],
            "tone": "",
            "thoughts": {},
            **content,
        }
        self._prompt = Prompt(self._render("system"), self._render("user"))
        self.thoughts: list[Thought] = []

    def set(self, **values: Any) -> None:
        """Give the templates of the coming lines more to use."""
        self._values |= values

    def show(self, examples: list[dict[str, Any]], *, private: bool = False) -> None:
        """Put examples ahead of the content, for a model that was not trained on the job."""
        if not self._runtime.adapted:
            self.set(examples=examples)
            self._prompt = replace(self._prompt, system=self._render("system"), private=private)

    def drop_adapter(self) -> None:
        """Ask the model as it was published, for work that the adapter was not trained on."""
        self._prompt = replace(self._prompt, adapted=False)

    def weigh(self, line: str, words: Mapping[str, str]) -> dict[str, float]:
        """How likely each label's word is to finish the line, likeliest first."""
        prompt = self._prompt.plus(self._render(line))
        scores = self._runtime.score(prompt, [f" {word}" for word in words.values()], self._cancel)
        return dict(sorted(zip(words, scores, strict=True), key=lambda pair: -pair[1]))

    def note(self, line: str, answer: str = "") -> None:
        """Add a line that the engine has decided."""
        self._add(_join(self._render(line), answer))

    def complete(self, line: str, question: str = "") -> str:
        """Add a line that the model finishes, and return the model's part."""
        lead = _join(question, self._render(line))
        [(_, answer)] = self._generate([self._prompt.plus(lead)], Sampling(THOUGHT_TOKENS))
        self._add(_join(lead, answer))
        return answer

    def think(self, step: str) -> str:
        """Ask one step's question and keep the thought. Returns the model's part of it."""
        question = self._question(step)
        answer = self.complete(step, question)
        whole = finish_sentence(_join(self._render(step), answer))
        self.thoughts.append(Thought(step=step, question=question, answer=whole))
        return answer

    def observe(self, step: str, answer: str) -> None:
        """Keep a thought that another model has supplied."""
        question = self._question(step)
        self._add(_join(question, answer))
        self.thoughts.append(Thought(step=step, question=question, answer=answer))

    def respond(
        self,
        approaches: Sequence[str],
        max_tokens: int,
        temperature: float,
        attempt: int,
        avoid: tuple[str, ...] = (),
    ) -> Generator[tuple[int, str], None, None]:
        """One response for each approach, as each is finished. None sees the others."""
        sampling = Sampling(max_tokens, temperature, seed=self._seed + attempt * 100, avoid=avoid)
        values = [{"approach": approach} for approach in approaches]
        return self.branch("response", values, sampling, self._question("response"))

    def settle(self, step: str, word: str) -> None:
        """Keep a thought whose line ends in a word that was chosen by scoring."""
        self.observe(step, finish_sentence(_join(self._render(step), word)))

    def announce(self) -> str:
        """Put the response's question once, ahead of a list. Returns each response's opening."""
        self._add(self._question("response"))
        self._steps["response"] = ""
        self.set(opening=(opening := self._render("opening")))
        return opening

    def keep(self, approach: str, response: str) -> None:
        """Add a response to the list, so that the next can differ from it."""
        self._add(self._render("response", approach=approach) + response)

    def branch(
        self, line: str, values: Sequence[dict[str, str]], sampling: Sampling, question: str = ""
    ) -> Generator[tuple[int, str], None, None]:
        """Finish the line once for each set of values, and add none of them to the chain."""
        leads = [_join(question, self._render(line, **each)) for each in values]
        return self._generate([self._prompt.plus(lead) for lead in leads], sampling)

    def _generate(
        self, prompts: list[Prompt], sampling: Sampling
    ) -> Generator[tuple[int, str], None, None]:
        texts = [""] * len(prompts)
        with closing(self._runtime.generate(prompts, sampling, self._cancel)) as pieces:
            for stream, text, end in pieces:
                texts[stream] += text
                if end:
                    whole = texts[stream].strip()
                    yield stream, whole_sentences(whole) if end == "length" else whole

    def _add(self, line: str) -> None:
        self._prompt = self._prompt.plus(f"{line}\n")

    def _question(self, step: str) -> str:
        return template(self._steps[step]).render(tone=self._values["tone"])

    def _render(self, line: str, **values: Any) -> str:
        return template(self._frame[line]).render(self._values | values)


def warm_up(runtime: Runtime, playbook: Playbook, cancel: threading.Event) -> None:
    """Read each job's fixed prompt now, so that no user waits for it."""
    blank = dict.fromkeys(("lines", "background", "draft", "domain", "labels"), "")
    for job in ("feel", "rewrite", "suggest"):
        chain = Chain(runtime, playbook, job, cancel, 0, **blank)
        if job == "rewrite":
            chain.show(playbook.examples[job])
        chain.weigh("feeling", {"any": "sad"})


def _join(*parts: str) -> str:
    return " ".join(part for part in parts if part)
