"""How hostile a draft is, and which of its words make it so."""

import re
from collections.abc import Iterator

from tactful.engine.results import Check, Span
from tactful.engine.text import content_words, sentences
from tactful.engine.workbench import Workbench
from tactful.runtimes.protocol import Signals

HOSTILE = 0.5
MARKED = 0.45
SNEERING = 0.75
# Sarcasm needs the sentences around it, while one sneer is lost in a whole letter.
PASSAGE = 300
# What somebody else wrote: lines behind ">", and the thread under a reply.
_QUOTED = re.compile(
    r"^[ \t]*>.*$"
    r"|^(?:On (?=.*[\d@]).{5,200}(?<!you )wrote:\s*$(?!\s*>)"
    r"|-+ ?Original Message ?-+|From: .*\nSent: )[\s\S]*",
    re.MULTILINE,
)
# Two marks are one if only punctuation or a single small word lies between them.
_GAP = re.compile(r"[^\w\n]*| [a-z]{1,5} ")
_WORD = re.compile(r"[\w'’*]+")


def check(bench: Workbench, text: str) -> Check:
    hostility, spans = 0.0, []
    for start, end in passages(text):
        passage = text[start:end]
        signals = weigh(bench, passage)
        hostility = max(hostility, signals.hostile)
        if signals.hostile >= HOSTILE:
            why = bench.playbook.hostility[signals.kind]
            marked = _marked(passage, signals.tokens + _by_sentence(bench, passage))
            spans += [Span(start=start + a, end=start + b, why=why) for a, b in marked]
    return Check(hostility=int(hostility * 1000) / 1000, spans=spans)


def weigh(bench: Workbench, passage: str) -> Signals:
    """What the encoder finds, with any stock sneer marked as well."""
    signals = bench.sense(passage)
    sneers = [(*match.span(), 1.0) for match in bench.playbook.matches("sneers", passage)]
    if not sneers:
        return signals
    if signals.hostile >= HOSTILE:
        return signals._replace(tokens=signals.tokens + sneers)
    return signals._replace(hostile=SNEERING, kind="sarcasm", tokens=sneers)


def _by_sentence(bench: Workbench, passage: str) -> list[tuple[int, int, float]]:
    """In a long passage the worst insult hides the others, so each sentence is also read alone."""
    tokens = []
    for start, end in sentences(passage) if len(passage) > PASSAGE // 2 else ():
        signals = bench.sense(passage[start:end])
        if signals.hostile >= HOSTILE:
            tokens += [(start + a, start + b, p) for a, b, p in signals.tokens]
    return tokens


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


def _marked(text: str, tokens: list[tuple[int, int, float]]) -> list[tuple[int, int]]:
    """Runs of whole words. A hostile passage always has some: the likeliest, if none is likely."""
    found = list(_WORD.finditer(text))
    scores = [
        max((p for a, b, p in tokens if a < word.end() and word.start() < b), default=0)
        for word in found
    ]
    threshold = min(MARKED, max(scores, default=0) * 0.8)
    runs: list[tuple[int, int]] = []
    for word, score in zip(found, scores, strict=True):
        if score >= threshold:
            joined = runs and _GAP.fullmatch(text, runs[-1][1], word.start())
            runs.append((runs.pop()[0] if joined else word.start(), word.end()))
    telling = [(start, end) for start, end in runs if content_words(text[start:end])]
    return telling or runs or [(0, len(text))]
