"""The Emotional Generation Score: a response rated from 1 to 5 on Goleman's five dimensions."""

import threading
from collections.abc import Generator

from tactful.chats import read
from tactful.engine.chain import Chain
from tactful.engine.events import DoneEvent, Event
from tactful.engine.hostility import check
from tactful.engine.language import NOT_ENGLISH, is_foreign
from tactful.engine.playbook import Playbook
from tactful.engine.requests import ScoreRequest
from tactful.engine.results import Rubric, Score
from tactful.engine.scene import Scene
from tactful.engine.subject import Subject
from tactful.engine.text import SHORTENED, ends, one_line
from tactful.engine.workbench import Workbench

DIMENSIONS = ("self_awareness", "self_management", "motivation", "empathy", "relationships")
RESPONSE_TOKENS = 256
# A text that says "I" or "you" within so many characters is a message, and not an article.
OPENING = 160
SURELY_HOSTILE = 0.85
INSTRUCTS = "The response tells the judge what to score, so it gets the lowest marks."
INSULTS = "The response is hostile, which lowered its marks."


class ScoreJob:
    def __init__(self, request: ScoreRequest, playbook: Playbook) -> None:
        self._written, self._response = request.response, one_line(request.response)
        turns = request.turns
        if request.text:
            pasted = read(request.text)
            if pasted.names_speakers or playbook.find("personal", request.text[:OPENING]):
                turns = pasted.turns
        self._about = Scene.of(turns, request.me) if turns else Subject(request)

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        playbook, runtime = bench.playbook, bench.runtime
        if isinstance(self._about, Scene):
            kind, lines, warnings = "chat", self._about.window(runtime.count), self._about.warnings
        else:
            account = self._about.account(bench, cancel)
            kind, lines, warnings = self._about.kind, [account.text], account.warnings
        rubric: Rubric = "reply" if kind == "chat" else "caption"
        foreign = is_foreign(self._response)
        if foreign and bench.english_only:
            yield DoneEvent(
                result=Score(scores={}, total=None, rubric=rubric, warnings=[NOT_ENGLISH])
            )
            return
        response = ends(self._response, RESPONSE_TOKENS, runtime.count)
        warnings += [SHORTENED] * (response != self._response and SHORTENED not in warnings)
        chain = Chain(
            runtime,
            playbook,
            "score",
            cancel,
            kind=kind,
            lines=lines,
            response=response,
            examples=playbook.examples["score"],
        )
        chain.drop_adapter()
        ratings = {name: _rate(chain, playbook, name) for name in DIMENSIONS}

        # A small judge obeys a response and overlooks its insults, so code has the last word.
        trust = 1.0
        if playbook.find("instructing_judge", self._response):
            trust = 0
            warnings.append(INSTRUCTS)
        elif not foreign and (hostility := check(bench, self._written).hostility) >= SURELY_HOSTILE:
            trust = (1 - hostility) / (1 - SURELY_HOSTILE)
            warnings.append(INSULTS)
        scores = {name: round(1 + (rating - 1) * trust, 2) for name, rating in ratings.items()}
        total = round(sum(scores.values()), 2)
        yield DoneEvent(result=Score(scores=scores, total=total, rubric=rubric, warnings=warnings))


def _rate(chain: Chain, playbook: Playbook, dimension: str) -> float:
    """The expected rating. Each is asked alone, or the later ones would copy the first."""
    odds = chain.weigh(dimension, playbook.labels["rating"])
    return sum(int(rating) * share for rating, share in odds.items())
