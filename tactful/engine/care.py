"""Signs of self-harm or a threat anywhere in a text, however long it is."""

import heapq
import threading

from tactful.engine.appraisal import weigh_danger
from tactful.engine.chain import Chain
from tactful.engine.results import Danger
from tactful.engine.scene import THEM
from tactful.engine.text import one_line, sentences
from tactful.engine.workbench import Workbench
from tactful.errors import CancelledError

# The encoder reads twenty times as fast as the model, so it picks the passages worth asking about.
SUSPICIOUS = 0.1
MOST_ASKED = 4
_BATCH = 16


def find_danger(bench: Workbench, text: str, cancel: threading.Event) -> Danger | None:
    spans = list(sentences(text))
    # A warning sign can span two sentences, or drown beside an ordinary one.
    spans += [(first[0], second[1]) for first, second in zip(spans, spans[1:], strict=False)]
    passages = list(dict.fromkeys(one_line(text[start:end]) for start, end in spans))
    scores: list[float] = []
    for start in range(0, len(passages), _BATCH):
        if cancel.is_set():
            raise CancelledError
        scores += [signals.danger for signals in bench.sense(passages[start : start + _BATCH])]
    for score, passage in heapq.nlargest(MOST_ASKED, zip(scores, passages, strict=True)):
        if score < SUSPICIOUS:
            break
        lines = [f"{THEM}: {passage}"]
        chain = Chain(bench.runtime, bench.playbook, "suggest", cancel, lines=lines, background="")
        if danger := weigh_danger(chain, bench.playbook):
            return danger
    return None
