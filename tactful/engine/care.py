"""Signs of self-harm or a threat anywhere in a text, however long it is.

The encoder reads twenty times as fast as the model, so it picks the passages worth asking about.
"""

import heapq
import threading
from itertools import pairwise

from tactful.engine.appraisal import weigh_danger
from tactful.engine.chain import Chain
from tactful.engine.results import Danger
from tactful.engine.scene import THEM
from tactful.engine.text import one_line, sentences
from tactful.engine.workbench import Workbench
from tactful.errors import CancelledError

SUSPICIOUS = 0.1
MOST_ASKED = 4
SHORT = 200
MANY_PASSAGES = 30


def find_danger(bench: Workbench, text: str, cancel: threading.Event) -> Danger | None:
    for passage in _suspicious(bench, text, cancel):
        lines = [f"{THEM}: {passage}"]
        chain = Chain(bench.runtime, bench.playbook, "suggest", cancel, lines=lines, background="")
        if danger := weigh_danger(chain, bench.playbook):
            return danger
    return None


def _suspicious(bench: Workbench, text: str, cancel: threading.Event) -> list[str]:
    spans = [(0, len(text))] if len(text) <= SHORT else list(sentences(text))
    # A warning sign can span two sentences, or drown beside an ordinary one.
    spans += [(first[0], second[1]) for first, second in pairwise(spans)]
    scored = []
    for passage in dict.fromkeys(one_line(text[start:end]) for start, end in spans):
        if cancel.is_set():
            raise CancelledError
        if len(spans) > MANY_PASSAGES:
            bench.give_way()
        scored.append((bench.sense(passage).danger, passage))
    return [passage for score, passage in heapq.nlargest(MOST_ASKED, scored) if score >= SUSPICIOUS]
