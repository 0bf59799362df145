"""How hostile a draft is, and which of its words make it so."""

import re
from collections.abc import Iterator

from tactful.engine.results import Check, Span
from tactful.engine.text import sentences
from tactful.engine.workbench import Workbench
from tactful.runtimes.protocol import Signals

HOSTILE = 0.5
# Sarcasm needs the sentences around it, while one sneer is lost in a whole letter.
PASSAGE = 300
# What somebody else wrote: lines behind ">", and the thread under a reply.
_QUOTED = re.compile(
    r"^[ \t]*>.*$"
    r"|^(?:On .{5,200}wrote:\s*$(?!\s*>)|-+ ?Original Message ?-+|From: .*\nSent: )[\s\S]*",
    re.MULTILINE,
)
_WORD = re.compile(r"[\w'’*]+")


def check(bench: Workbench, text: str) -> Check:
    hostility, spans = 0.0, []
    for start, end in passages(text):
        signals = bench.sense(text[start:end])
        hostility = max(hostility, signals.hostile)
        if signals.hostile >= HOSTILE:
            why = bench.playbook.hostility[signals.kind]
            marked = _marked(text[start:end], signals)
            spans += [Span(start=start + a, end=start + b, why=why) for a, b in marked]
    return Check(hostility=int(hostility * 1000) / 1000, spans=spans)


def own_words(text: str) -> str:
    """The text with what it quotes from others blanked out."""
    return _QUOTED.sub(lambda quoted: re.sub(r"[^\n]", " ", quoted[0]), text)


def passages(text: str) -> Iterator[tuple[int, int]]:
    """Runs of the writer's own sentences, each within one paragraph."""
    own = own_words(text)
    first = last = -1
    for start, end in sentences(own, PASSAGE):
        if first >= 0 and (end - first > PASSAGE or own.count("\n", last, start) > 1):
            yield first, last
            first = -1
        first, last = start if first < 0 else first, end
    if first >= 0:
        yield first, last


def _marked(text: str, signals: Signals) -> list[tuple[int, int]]:
    """Runs of whole words. A hostile passage always has some: the likeliest, if none is likely."""
    scored = [
        (
            word,
            max(
                (p for a, b, p in signals.tokens if a < word.end() and word.start() < b), default=0
            ),
        )
        for word in _WORD.finditer(text)
    ]
    threshold = min(HOSTILE, max((p for _, p in scored), default=0) * 0.8)
    runs: list[tuple[int, int]] = []
    joined = False
    for word, probability in scored:
        if probability >= threshold:
            joined = joined and "\n" not in text[runs[-1][1] : word.start()]
            runs.append((runs.pop()[0] if joined else word.start(), word.end()))
        joined = probability >= threshold
    return runs or [(0, len(text))]
