"""What a reply must pass before anyone sees it."""

import re
from typing import Any

from tactful.engine import facts
from tactful.engine.brief import CLARIFY, Brief
from tactful.engine.flaws import is_unfinished, loops, repeats
from tactful.engine.language import is_english
from tactful.engine.scene import ME, THEM, Scene
from tactful.engine.text import content_words, unwrapped, words
from tactful.engine.workbench import Workbench


class ReplyChecks:
    def __init__(
        self,
        bench: Workbench,
        brief: Brief,
        scene: Scene,
        lines: list[str],
        *,
        foreign: bool,
        intent: str,
        background: str,
        examples: list[dict[str, Any]],
    ) -> None:
        self._bench, self._playbook, self._rules = bench, bench.playbook, bench.rules
        self._avoid, self._intent = brief.avoid, intent
        said = (line.partition(": ")[2] for line in lines)
        self._foreign, self._chat = foreign, "\n".join([*said, background])
        self._group = len({line.partition(": ")[0] for line in lines} - {ME}) > 1
        self.misused: set[str] = set()
        """Words that have failed a reply, for the next attempt to avoid."""
        self._offered = "\n".join([intent, *bench.rules.facts])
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
        if is_unfinished(text):
            return "unfinished"
        if approach == CLARIFY and not re.search("[?？؟;]" if self._foreign else r"\?", text):
            return "no question"
        if self._rules.banned(text):
            return "house rules"
        for phrases in sorted(self._avoid):
            if not all(self._is_offered(phrases, p) for p in self._playbook.find(phrases, text)):
                return phrases
        if repeats(said, self._seen):
            return "repeated"
        if loops(said):
            return "looping"
        return self._foreign_fault(text) if self._foreign else self._english_fault(text)

    def _english_fault(self, text: str) -> str | None:
        if facts.invented(text, self._source, self._rare_openers(text)) or self._assumes(text):
            return "invented"
        if facts.claims(text) & self._not_mine or self._my_names & self._called(text):
            return "roles swapped"
        if pronouns := self._speaks_past_them(text):
            self.misused |= pronouns
            return "third person"
        return None if self._carries_intent(text) else "intent"

    def _foreign_fault(self, text: str) -> str | None:
        """Of what the checks know, only digits and links are the same in every language."""
        if facts.written_figures(text) - facts.figures(self._source):
            return "invented"
        if facts.written_figures(self._intent) - facts.written_figures(text):
            return "intent"
        return "English" if is_english(text) else None

    def _assumes(self, text: str) -> bool:
        named = [
            bool(re.search(rf"(?i)\b({group})\b", self._source))
            for group in self._playbook.phrases["belongings"]
            if re.search(rf"(?i)\byour ({group})\b", text)
        ]
        return bool(named) and not any(named)

    def _speaks_past_them(self, text: str) -> set[str]:
        """An intent often calls them "he" or "she", and then the reply must say "you"."""
        find, known = self._playbook.find, f"{self._intent}\n{self._chat}"
        named = facts.names(known) - facts.figures(known) - {*words(" ".join(self._speakers))}
        others = self._group or named or find("belongings", known) or find("others", known)
        if others or find("third_person", self._chat) or not find("third_person", self._intent):
            return set()
        return {pronoun.lower() for pronoun in find("third_person", text)}

    def _called(self, text: str) -> set[str]:
        return facts.names(text) | facts.addressed(text)

    def _rare_openers(self, text: str) -> set[str]:
        """An ordinary word is one token in lower case, and a name seldom is."""
        return {
            word
            for word in facts.addressed(text)
            if self._bench.runtime.count(f" {word}") > 1
            and not self._playbook.find("not_names", word)
        }

    def _is_offered(self, phrases: str, phrase: str) -> bool:
        """The user may choose to apologise, concede or promise: "refund it" allows a refund."""
        find = self._playbook.find
        clauses = re.split(r"[.,;\n]| but ", self._offered)
        offered = ". ".join(clause for clause in clauses if not find("negation", clause))
        if phrases == "taking_blame" and find("apologising", offered):
            return True
        return phrase.casefold() in offered.casefold() or bool(
            content_words(phrase) - {"give", "send"} & content_words(offered)
        )

    def _carries_intent(self, text: str) -> bool:
        find, intent = self._playbook.find, self._intent
        counters = facts.figures(intent) & facts.figures(text) and find("limiting", text)
        if find("refusal", intent) and not (find("negation", text) or counters):
            return False
        points = content_words(intent) - content_words(" ".join(find("instructing", intent)))
        if len(points) > 1 and not find("refusal", intent) and not points & content_words(text):
            return False
        # A figure that is in the chat need not be said again, unless another is said in its place.
        meant, said = facts.figures(intent), facts.figures(text)
        return meant <= said or (said <= meant and meant - said <= facts.figures(self._chat))
