"""What a rewritten passage must pass: facts kept, meaning kept, no longer hostile."""

from tactful.engine import facts
from tactful.engine.hostility import HOSTILE
from tactful.engine.text import content_words, words
from tactful.engine.workbench import Workbench

# The share of the draft's harmless words, and of its hostile ones, that may be lost or left.
MOST_LOST = 0.5
MOST_LEFT = 0.5


class RewriteChecks:
    def __init__(
        self, bench: Workbench, draft: str, marked: list[tuple[int, int]], context: str
    ) -> None:
        self._bench, self._draft, self._source = bench, draft, f"{draft}\n{context}"
        harmless = list(draft)
        for start, end in marked:
            harmless[start:end] = "_" * (end - start)
        self.harmless = "".join(harmless)
        self._kept = content_words(self.harmless)
        self._hostile = [content_words(draft[start:end]) - self._kept for start, end in marked]

    def fault(self, text: str) -> str | None:
        bench, find = self._bench, self._bench.playbook.find
        if not words(text) or text.endswith("…") or bench.rules.banned(text):
            return "unusable"
        for phrases in bench.playbook.jobs["rewrite"].avoid:
            if find(phrases, text) and not find(phrases, self._draft):
                return phrases
        if self._lost_facts(text):
            return "lost a fact"
        if facts.invented(text, self._source) or len(words(text)) > len(words(self._draft)) + 14:
            return "invented"
        if find("firm_no", self.harmless) and not find("negation", text):
            return "lost a no"
        if find("agreeing", text) and not find("agreeing", self.harmless):
            return "gave in"
        said = content_words(text)
        if len(self._kept - said) > max(2, len(self._kept) * MOST_LOST):
            return "lost the point"
        if any(run and len(run & said) > len(run) * MOST_LEFT for run in self._short_runs()):
            return "kept the insult"
        return "hostile" if bench.sense(text).hostile >= HOSTILE else None

    def _short_runs(self) -> list[set[str]]:
        """A long sneer may carry the grievance itself, whose words a rewrite needs."""
        return [run for run in self._hostile if len(run) <= 2]

    def _lost_facts(self, text: str) -> bool:
        folded, said = text.casefold(), set(facts.stems(text))
        named = (facts.names(self._draft) | facts.addressed(self._draft)) & set(
            words(self.harmless)
        )
        return (
            any(quantity.casefold() not in folded for quantity in facts.quantities(self.harmless))
            or not facts.figures(self.harmless) <= facts.figures(text)
            or not named <= said
        )
