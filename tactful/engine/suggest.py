"""The main job: how they feel and why, four thoughts, and replies."""

import threading
from collections.abc import Generator

from tactful.engine.appraisal import appraise
from tactful.engine.attempts import passing, shortfall
from tactful.engine.brief import write_brief
from tactful.engine.care import find_danger
from tactful.engine.chain import Chain
from tactful.engine.events import DoneEvent, Event, FeelingEvent, ReplyEvent, ThoughtEvent
from tactful.engine.facts import spelled_out
from tactful.engine.feeling import as_cause
from tactful.engine.language import NOT_ENGLISH, is_foreign
from tactful.engine.playbook import Playbook, look_up
from tactful.engine.reply_checks import ReplyChecks
from tactful.engine.requests import SuggestRequest
from tactful.engine.results import Care, Feeling, Reading, Reply, Suggestion
from tactful.engine.scene import Scene
from tactful.engine.text import finish_sentence, one_line, to_user
from tactful.engine.workbench import Workbench

REPLY_TOKENS = 64
ADVICE = ", or say what you want to say"
# In a burst longer than this, one worrying sentence can be missed when it is all read at once.
SHORT_BURST = 300


class SuggestJob:
    """Building it checks the request, so that bad input never waits for a model."""

    def __init__(self, request: SuggestRequest, playbook: Playbook) -> None:
        self._request = request
        self._tone, _ = playbook.tone("suggest", request.tone)
        self._situation = None
        if request.situation:
            self._situation, _ = look_up("situation", request.situation, playbook.situations)
        self._scene = Scene.of(request.conversation(), request.me)
        self._intent = spelled_out(one_line(request.intent or ""))
        self._background = one_line(request.background or "")

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        request, scene, playbook = self._request, self._scene, bench.playbook
        lines = scene.window(bench.runtime.count)
        foreign = is_foreign(scene.latest)
        if foreign and bench.english_only:
            yield DoneEvent(result=Suggestion(warnings=[NOT_ENGLISH]))
            return

        burst = "\n".join(turn.text for turn in scene.unanswered)
        # It may give way, so the model is reached for only afterwards.
        short = len(burst) <= SHORT_BURST
        danger = None if short else find_danger(bench, burst, cancel)
        chain = Chain(
            bench.runtime,
            playbook,
            "suggest",
            cancel,
            request.seed,
            lines=lines,
            background=self._background,
            foreign=foreign,
        )
        appraisal = appraise(
            chain,
            playbook,
            danger=danger,
            unease=(lambda: bench.sense(burst).danger) if short and not foreign else None,
            situation=self._situation,
            veiled=request.sarcastic,
        )
        danger = appraisal.danger
        care = Care(kind=danger, note=playbook.care[danger].note) if danger else None
        feeling = Feeling(speaker=scene.them, label=appraisal.feeling, cause="")
        reading = Reading(
            guesses=appraisal.guesses,
            sarcastic=appraisal.veiled,
            turns_read=len(lines),
            turns_total=len(scene.turns),
        )
        found = FeelingEvent(
            feeling=feeling, situation=appraisal.situation, reading=reading, care=care
        )
        yield found.model_copy(deep=True)

        brief = write_brief(
            playbook, appraisal, self._tone, intent=bool(self._intent), count=request.count
        )
        examples = [example for key in brief.examples for example in playbook.examples.get(key, [])]
        chain.show(examples, private=True)
        chain.set(tone=brief.tone, feeling=feeling.label)
        reading.meaning = finish_sentence(to_user(chain.think("context")))
        yield ThoughtEvent(thought=chain.thoughts[-1])
        reading.asks = to_user(chain.complete("asks")).rstrip(".")
        feeling.cause = to_user(as_cause(chain.think("their_feeling")))
        yield ThoughtEvent(thought=chain.thoughts[-1])
        yield found

        result = Suggestion(
            feeling=feeling,
            situation=appraisal.situation,
            reading=reading,
            care=care,
            warnings=scene.warnings,
        )
        if request.count:
            chain.think("my_feeling")
            yield ThoughtEvent(thought=chain.thoughts[-1])
            chain.set(guidelines=brief.guidelines, intent=self._intent, facts=bench.rules.facts)
            chain.note("guideline")
            chain.think("plan")
            yield ThoughtEvent(thought=chain.thoughts[-1])
            checks = ReplyChecks(
                bench,
                brief,
                scene,
                lines,
                foreign=foreign,
                intent=self._intent,
                background=self._background,
                examples=[] if bench.runtime.adapted else examples,
            )
            written = passing(
                chain, brief.approaches, checks.admit, REPLY_TOKENS, request.variety, checks.misused
            )
            for text, approach in written:
                result.replies.append(Reply(text=text, approach=approach))
                yield ReplyEvent(reply=result.replies[-1])
            result.warnings += brief.warnings + shortfall(
                len(result.replies), request.count, "reply", "replies", ADVICE
            )
        result.thoughts = chain.thoughts
        yield DoneEvent(result=result)
