"""What a reply must pass before anyone sees it."""

import re
from difflib import SequenceMatcher
from typing import Any

from tactful.engine import facts
from tactful.engine.brief import CLARIFY, Brief
from tactful.engine.playbook import Playbook
from tactful.engine.rules import HouseRules
from tactful.engine.scene import ME, THEM, Scene
from tactful.engine.text import unwrapped, words

NEAR_DUPLICATE = 0.7


class ReplyChecks:
    def __init__(
        self,
        playbook: Playbook,
        rules: HouseRules,
        brief: Brief,
        scene: Scene,
        lines: list[str],
        *,
        intent: str,
        background: str,
        examples: list[dict[str, Any]],
    ) -> None:
        self._playbook, self._rules, self._avoid, self._intent = (
            playbook,
            rules,
            brief.avoid,
            intent,
        )
        self._offered = "\n".join([intent, *rules.facts])
        self._source = "\n".join([*lines, scene.them, self._offered, background, *brief.facts])
        self._my_names = set(words(scene.me or "")) - set(words(f"{scene.them} {ME} you"))
        self._speakers = [ME, THEM, scene.me or ME, scene.them]
        theirs = " ".join(line for line in lines if line.startswith(f"{THEM}:"))
        mine = " ".join([intent, background, *(x for x in lines if x.startswith(f"{ME}:"))])
        # Whatever they said of themselves is not mine to say, nor the reverse, unless I did too.
        heard = facts.claims(theirs)
        self._not_mine = heard - facts.claims(mine) - {(not me, word) for me, word in heard}
        self._seen = [words(line.partition(": ")[2]) for line in lines if not line.startswith(ME)]
        self._seen += [words(reply) for example in examples for reply in example["replies"]]

    def admit(self, text: str, approach: str) -> str | None:
        """The reply as it should be shown, or None if it must be written again."""
        text = unwrapped(text, self._speakers)
        if self.fault(text, approach):
            return None
        self._seen.append(words(text))
        return self._rules.completed(text)

    def fault(self, text: str, approach: str) -> str | None:
        said = words(text)
        if not said or text.endswith("…") or re.search(r"[\[\]{}<>]", text):
            return "unfinished"
        if approach == CLARIFY and "?" not in text:
            return "no question"
        if self._rules.banned(text):
            return "house rules"
        for phrases in sorted(self._avoid):
            phrase = self._playbook.find(phrases, text)
            if phrase and not self._is_offered(phrases, phrase):
                return phrases
        if facts.invented(text, self._source):
            return "invented"
        if facts.claims(text) & self._not_mine or self._my_names & self._called(text):
            return "roles swapped"
        if any(SequenceMatcher(None, said, old).ratio() > NEAR_DUPLICATE for old in self._seen):
            return "repeated"
        triples = list(zip(said, said[1:], said[2:], strict=False))
        if len(set(triples)) < len(triples) - 1:
            return "looping"
        return None if self._carries_intent(text) else "intent"

    def _called(self, text: str) -> set[str]:
        return facts.names(text) | facts.addressed(text)

    def _is_offered(self, phrases: str, phrase: str) -> bool:
        """The user may choose to apologise, concede or promise: "refund it" allows a refund."""
        if self._playbook.find(phrases, self._offered):
            return True
        refusing = self._playbook.find("refusal", self._intent)
        key = max(words(phrase), key=lambda word: (word not in ("i'll", "will"), len(word)))
        return not refusing and key[:5] in {word[:5] for word in words(self._offered)}

    def _carries_intent(self, text: str) -> bool:
        find = self._playbook.find
        if find("refusal", self._intent) and not find("negation", text):
            return False
        return facts.figures(self._intent) <= facts.figures(text)
