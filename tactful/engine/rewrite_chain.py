"""The four steps that rewrite one hostile passage."""

import threading

from tactful.engine.chain import Chain
from tactful.engine.workbench import Workbench

STEPS = ("feeling", "need", "impact")


def start_rewrite(
    bench: Workbench, draft: str, lines: list[str], tone: str, seed: int, cancel: threading.Event
) -> Chain:
    playbook = bench.playbook
    chain = Chain(
        bench.runtime,
        playbook,
        "rewrite",
        cancel,
        seed,
        draft=draft,
        lines=lines,
        tone=tone,
        guidelines=[playbook.tones["rewrite"][tone].text],
    )
    chain.show(playbook.examples["rewrite"])
    return chain
