"""The rewriter: take the hostility out of a draft and keep its point, passage by passage."""

import threading
from collections.abc import Generator

from tactful.engine import facts
from tactful.engine.care import find_danger
from tactful.engine.chain import Chain
from tactful.engine.events import DoneEvent, Event, ThoughtEvent
from tactful.engine.hostility import PASSAGE, check, own_words
from tactful.engine.language import is_foreign
from tactful.engine.playbook import Playbook
from tactful.engine.requests import RewriteRequest
from tactful.engine.results import Care, Rewrite
from tactful.engine.rewrite_chain import STEPS, start_rewrite
from tactful.engine.rewrite_checks import RewriteChecks
from tactful.engine.scene import ME, Scene
from tactful.engine.text import content_words, one_line, sentences, unwrapped
from tactful.engine.workbench import Workbench
from tactful.errors import InputError

TEMPERATURES = (0.0, 0.6, 0.8, 1.0)
CONTEXT_TURNS = 3
Range = tuple[int, int]


class RewriteJob:
    """Building it checks the request, so that bad input never waits for a model."""

    def __init__(self, request: RewriteRequest, playbook: Playbook) -> None:
        if not request.text.strip():
            raise InputError("The draft is empty.", "Give the message that you want to send.")
        self._request, self._text = request, request.text
        self._tone, _ = playbook.tone("rewrite", request.tone)
        self._scene = Scene.of(request.turns, request.me) if request.turns else None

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
            runs = [(a, b) for a, b in inside if a < b]
            rewritten = yield from self._passage(bench, result, text[start:end], runs, cancel)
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
        self,
        bench: Workbench,
        result: Rewrite,
        passage: str,
        marked: list[Range],
        cancel: threading.Event,
    ) -> Generator[Event, None, str | None]:
        lines = self._scene.window(bench.runtime.count)[-CONTEXT_TURNS:] if self._scene else []
        checks = RewriteChecks(bench, passage, marked, "\n".join(lines))
        alone = passage == self._text.strip()
        if not (alone or content_words(checks.harmless) or facts.figures(passage)):
            rest = self._text.replace(passage, "")
            if (
                len(content_words(rest)) > 8
            ):  # Nothing but abuse, in a letter that stands without it.
                return ""
        draft = one_line(passage)
        chain = start_rewrite(bench, draft, lines, self._tone, self._request.seed, cancel)
        for step in STEPS:
            chain.think(step)
            result.thoughts.append(chain.thoughts[-1])
            yield ThoughtEvent(thought=chain.thoughts[-1])
        chain.note("guideline")
        return _attempts(chain, checks, bench.runtime.count(draft) + 32)


def _attempts(chain: Chain, checks: RewriteChecks, max_tokens: int) -> str | None:
    for attempt, temperature in enumerate(TEMPERATURES):
        [(_, text)] = chain.respond([""], max_tokens, temperature, attempt)
        text = unwrapped(text, [ME])
        if not checks.fault(text):
            return text
    return None


def _needing_work(text: str, marked: list[Range]) -> list[Range]:
    """A short line is rewritten whole, since its sentences lean on each other; in a longer one,
    only the sentences with hostile words are."""
    found: list[Range] = []
    offset = 0
    for line in text.splitlines(keepends=True):
        parts = [(offset + a, offset + b) for a, b in sentences(line, PASSAGE)]
        if parts and len(line) <= PASSAGE * 2 // 3:
            parts = [(parts[0][0], parts[-1][1])]
        found += [(s, e) for s, e in parts if any(a < e and s < b for a, b in marked)]
        offset += len(line)
    return found
