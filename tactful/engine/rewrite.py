"""The rewriter: take the hostility out of a draft and keep its point, passage by passage."""

import re
import threading
from collections.abc import Generator, Iterator
from contextlib import suppress

from tactful.engine.care import find_danger
from tactful.engine.chain import Chain
from tactful.engine.events import DoneEvent, Event, ThoughtEvent
from tactful.engine.hostility import PASSAGE, check, own_words
from tactful.engine.language import is_foreign
from tactful.engine.passage import Passage, Range
from tactful.engine.playbook import Playbook
from tactful.engine.requests import RewriteRequest
from tactful.engine.results import Care, Rewrite
from tactful.engine.rewrite_chain import STEPS, start_rewrite
from tactful.engine.rewrite_checks import RewriteChecks
from tactful.engine.scene import Scene
from tactful.engine.text import content_words, one_line, sentences
from tactful.engine.workbench import Workbench
from tactful.errors import InputError

TEMPERATURES, ATTEMPTS = (0.0, 0.0, 0.7, 0.9), 3
CONTEXT_TURNS = 3
# A list's bullet, and a line break that only wraps a sentence.
_LAYOUT = re.compile(r"^[ \t]*(?:[-*•]|\d{1,2}[.)])(?= )|(?<=[^\n]{39}[\w,])\r?\n(?=[a-z])", re.M)


class RewriteJob:
    """Building it checks the request, so that bad input never waits for a model."""

    def __init__(self, request: RewriteRequest, playbook: Playbook) -> None:
        if not request.text.strip():
            raise InputError("The draft is empty.", "Give the message that you want to send.")
        self._request, self._text = request, request.text
        self._tone, _ = playbook.tone("rewrite", request.tone)
        self._scene = None
        with suppress(InputError):  # With nothing of theirs to answer, the draft stands alone.
            self._scene = Scene.of(request.turns or [], request.me)

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        text, result = self._text, Rewrite(text=self._text, changed=False)
        own = own_words(text)
        if is_foreign(own[:2000]):
            result.warnings.append("This draft is not in English, so it could not be checked.")
        elif danger := find_danger(bench, own, cancel):
            result.care = Care(kind=danger, note=bench.playbook.care[danger].draft_note)
        else:
            yield from self._polish(bench, result, cancel)
        yield DoneEvent(result=result)

    def _polish(
        self, bench: Workbench, result: Rewrite, cancel: threading.Event
    ) -> Generator[Event, None, None]:
        text = self._text
        marked = [(span.start, span.end) for span in check(bench, text).spans]
        marked += bench.rules.banned(own_words(text))
        polished, done = "", 0
        for start, end in _needing_work(text, marked):
            inside = [(max(a, start) - start, min(b, end) - start) for a, b in marked]
            passage = Passage(
                re.sub(r"\s", " ", text[start:end]), [(a, b) for a, b in inside if a < b]
            )
            rewritten = yield from self._passage(bench, result, passage, cancel)
            if rewritten is None:
                opening = one_line(text[start:end])[:60]
                result.warnings.append(
                    f"No rewrite of “{opening}” kept its point and lost its sting, so your draft "
                    "is unchanged. Try another tone, or take out the marked words yourself."
                )
                return
            before = text[done:start]
            polished += before + rewritten
            done = end
            if not rewritten:  # Close the gap that a dropped sentence leaves.
                if text[end : end + 1] == " ":
                    done += 1
                else:
                    polished = polished.rstrip(" ")
            bench.give_way()
        result.text = bench.rules.completed(polished + text[done:])
        result.changed = result.text != text

    def _passage(
        self, bench: Workbench, result: Rewrite, passage: Passage, cancel: threading.Event
    ) -> Generator[Event, None, str | None]:
        if passage.only_abuse and len(content_words(self._text) - content_words(passage.text)) > 8:
            return ""  # The letter stands without it.
        lines = self._scene.window(bench.runtime.count)[-CONTEXT_TURNS:] if self._scene else []
        draft = one_line(passage.text)
        chain = start_rewrite(bench, draft, lines, self._tone, self._request.seed, cancel)
        for step in STEPS:
            chain.think(step)
            result.thoughts.append(chain.thoughts[-1])
            yield ThoughtEvent(thought=chain.thoughts[-1])
        chain.note("guideline")
        checks = RewriteChecks(bench, passage, "\n".join(lines))
        attempts = _attempts(chain, passage, bench.runtime.count(draft) + 32)
        return next(filter(None, map(checks.admit, attempts)), None)


def _attempts(chain: Chain, passage: Passage, max_tokens: int) -> Iterator[str]:
    tried: set[str] = set()
    for attempt, temperature in enumerate(TEMPERATURES):
        # A first attempt usually fails by copying the insult.
        avoid = passage.hostile_words if attempt else ()
        [(_, text)] = chain.respond([""], max_tokens, temperature, attempt, avoid)
        tried.add(text)
        yield text
        if len(tried) == ATTEMPTS:  # A repeat, as from a runtime that cannot avoid, is not counted.
            break
    # What is left of the writer's own words is often a good message already.
    if len(content_words(passage.pruned)) > 2:
        yield passage.pruned


def _needing_work(text: str, marked: list[Range]) -> list[Range]:
    """A short line is rewritten whole, since its sentences lean on each other; in a longer one,
    only the sentences with hostile words are."""
    found: list[Range] = []
    offset = 0
    for line in _LAYOUT.sub(lambda m: " " * len(m[0]), text).splitlines(keepends=True):
        parts = [(offset + a, offset + b) for a, b in sentences(line, PASSAGE)]
        if parts and len(line) <= PASSAGE * 2 // 3:
            parts = [(parts[0][0], parts[-1][1])]
        found += [(s, e) for s, e in parts if any(a < e and s < b for a, b in marked)]
        offset += len(line)
    return found
