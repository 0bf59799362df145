"""What a rewritten passage must pass: facts kept, meaning kept, no longer hostile."""

import re

from tactful.engine import facts
from tactful.engine.hostility import HOSTILE, weigh
from tactful.engine.passage import Passage
from tactful.engine.scene import ME
from tactful.engine.text import content_words, plain_words, unwrapped, words
from tactful.engine.workbench import Workbench

# The share of the draft's harmless words, and of its hostile ones, that may be lost or left.
MOST_LOST = 0.5
MOST_LEFT = 0.5
_CALLED = re.compile(r", (?:you )?\w+(?: \w+)?(?=[.?!]|$)")


class RewriteChecks:
    def __init__(self, bench: Workbench, passage: Passage, context: str) -> None:
        self._bench, self._passage = bench, passage
        self._source = f"{passage.text}\n{context}"
        name = passage.addressee
        rude = name and (
            bench.playbook.find("not_names", name) or bench.sense(f"Hi {name}.").hostile >= HOSTILE
        )
        self._name = None if rude else name
        unmarked = content_words(f"{passage.unmarked} {self._name or ''}")
        self._point = (content_words(passage.pruned) or unmarked) - content_words(name or "")
        runs = [content_words(passage.text[start:end]) - unmarked for start, end in passage.marked]
        # A longer sneer may carry the grievance itself, whose words a rewrite needs.
        self._insults = [run for run in runs if 0 < len(run) <= 2]

    def admit(self, text: str) -> str | None:
        """The rewrite as it should be shown, or None if it fails."""
        text = _CALLED.sub(self._unless_rude, unwrapped(text, [ME]))
        if text and self._name and self._name.lower() not in facts.stems(text):
            first = text.split()[0].lower()
            ordinary = first in plain_words() or first in self._passage.text.split()
            start = text[0].lower() if ordinary and not text.startswith(("I ", "I'")) else text[0]
            text = f"{self._name}, {start}{text[1:]}"
        return None if self.fault(text) else text

    def _unless_rude(self, called: re.Match[str]) -> str:
        """A model takes a mocking name, such as "Einstein", for a fact to keep."""
        return "" if content_words(called[0]) in self._insults else called[0]

    def fault(self, text: str) -> str | None:
        bench, passage, find = self._bench, self._passage, self._bench.playbook.find
        if not words(text) or text.endswith("…") or bench.rules.banned(text):
            return "unusable"
        avoided: list[str] = bench.playbook.jobs["rewrite"].avoid
        for phrases in avoided:
            if find(phrases, text) and not find(phrases, passage.text):
                return phrases
        if self._lost_facts(text):
            return "lost a fact"
        if facts.invented(text, self._source) or len(words(text)) > len(words(passage.text)) + 14:
            return "invented"
        if find("firm_no", passage.pruned or passage.unmarked) and not find("negation", text):
            return "lost a no"
        if find("agreeing", text) and not find("agreeing", passage.unmarked):
            return "gave in"
        claimed = facts.claims(passage.unmarked)
        if facts.claims(text) & {(not me, word) for me, word in claimed} - claimed:
            return "roles swapped"
        said = content_words(text)
        lost = len(self._point - said)
        if lost > max(2, len(self._point) * MOST_LOST) or (
            passage.pruned and 0 < lost == len(self._point)
        ):
            return "lost the point"
        if any(len(run & said) > len(run) * MOST_LEFT for run in self._insults):
            return "kept the insult"
        return "hostile" if weigh(bench, text).hostile >= HOSTILE else None

    def _lost_facts(self, text: str) -> bool:
        draft, unmarked = self._passage.text, self._passage.unmarked
        named = facts.names(draft) & set(facts.stems(unmarked))
        # An amount, a time or a link matters even in the middle of an insult.
        exact = facts.quantities(unmarked) | {q for q in facts.quantities(draft) if not q.isdigit()}
        return (
            any(_tight(quantity) not in _tight(text) for quantity in exact)
            or not facts.figures(unmarked) <= facts.figures(text)
            or not named <= set(facts.stems(text))
        )


def _tight(text: str) -> str:
    return "".join(text.casefold().split())
