"""The six ways of responding that the ablation compares."""

import random
import re
import threading
from pathlib import Path

import yaml

from tactful import Assistant
from tactful.engine.playbook import template
from tactful.engine.text import whole_sentences
from tactful.runtimes.protocol import Prompt, Sampling

PROMPTS = yaml.safe_load(Path(__file__).with_name("ablation.yaml").read_bytes())
# Whether each has the guidelines, and whose steps. Tactful's default is the sixth.
PARTS = {
    "no ECoT": (False, None),
    "guidelines only": (True, None),
    "steps only": (False, "pool"),
    "both": (True, "pool"),
    "Auto-ECoT": (True, "own"),
}
DEFAULT = "Tactful"
STEP_TOKENS, RESPONSE_TOKENS = 28, 48


class Prompter:
    """The model as it was published. It answers each step in a line, and then responds."""

    def __init__(self, assistant: Assistant) -> None:
        self._runtime, self._pools = assistant.models.runtime(), assistant.playbook.pools
        self.own_steps = {kind: self._own_steps(kind) for kind in PROMPTS["tasks"]}

    def responses(self, kind: str, content: str, seed: int) -> dict[str, str]:
        task, draw, job = PROMPTS["tasks"][kind], random.Random(seed), threading.Event()
        pools = [pool for step, pool in self._pools[task["job"]].items() if step != "response"]
        pooled = [template(draw.choice(pool)).render(tone=task["tone"]) for pool in pools]
        steps = {None: [], "pool": pooled, "own": self.own_steps[kind]}
        written = {}
        for method, (guided, whose) in PARTS.items():
            asked = f"{PROMPTS['guidelines'] * guided} Please {task['task']}.".strip()
            prompt = Prompt(PROMPTS["system"], f"{content}\n\n{asked}", adapted=False)
            for step in steps[whose]:
                prompt = prompt.plus(f"{step} Answer:")
                prompt = prompt.plus(f" {self._line(prompt, STEP_TOKENS, job)}\n")
            written[method] = self._line(prompt.plus(task["lead"]), RESPONSE_TOKENS, job).strip('"')
        return written

    def _line(self, prompt: Prompt, tokens: int, job: threading.Event) -> str:
        pieces = list(self._runtime.generate([prompt], Sampling(tokens), job))
        text = "".join(piece.text for piece in pieces).strip()
        return whole_sentences(text) if pieces[-1].end == "length" else text

    def _own_steps(self, kind: str) -> list[str]:
        asked = PROMPTS["auto"].format(task=PROMPTS["tasks"][kind]["task"])
        prompt = Prompt(PROMPTS["system"], asked, "1.", adapted=False)
        pieces = self._runtime.generate([prompt], Sampling(96, stop=("5.",)), threading.Event())
        lines = re.split(r"\n+(?:\d\.)?", "".join(piece.text for piece in pieces))
        return [line.strip() for line in lines if line.strip()][:4]
