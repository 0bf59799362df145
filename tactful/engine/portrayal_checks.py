"""What a caption or a description must pass: true to its subject, and never flippant about harm."""

import re

from tactful.engine import facts
from tactful.engine.flaws import is_unfinished, loops, repeats, runs
from tactful.engine.playbook import Tone
from tactful.engine.subject import Account, Subject
from tactful.engine.text import content_words, sentences, unwrapped, words
from tactful.engine.workbench import Workbench

LONGEST_CAPTION = 20
ECHO = 5
# More than this share of a caption's words come from its subject: a text, or a picture.
GROUNDED = {False: 0.3, True: 0.1}


class PortrayalChecks:
    def __init__(
        self,
        bench: Workbench,
        job: str,
        subject: Subject,
        account: Account,
        opening: str,
        tone: Tone,
        *,
        tragic: bool,
    ) -> None:
        self._bench, self._account, self._tragic = bench, account, tragic
        self._is_caption, self._is_picture = job == "caption", subject.kind == "picture"
        self._avoid = {*bench.playbook.jobs[job].avoid, *tone.avoid} - {*tone.allow}
        self._avoid |= {"joking", "cheering"} if tragic else set()
        self._opening = opening
        self._earlier: list[list[str]] = []
        self.unseen: set[str] = set()
        """What failed attempts have added to the subject."""

    def admit(self, text: str, approach: str) -> str | None:
        """The text as it should be shown, or None if it must be written again."""
        if text.count('"') % 2:  # The frame opens a quotation, and the model closes it.
            text = text.rpartition('"')[0]
        text = unwrapped(text, ["Headline", "Caption", "Description"]).rstrip(",")
        if self._opening:
            text = text.removeprefix(self._opening).lstrip()  # A server may say it again.
            first = next(sentences(text), (0, 0))
            text = f"{self._opening} {text[: first[1]]}" if words(text) else ""
        if self._is_caption and not self._is_picture:
            text = re.sub(r"(?<=[^.]{3})\.$", "", text)  # "U.S." keeps its stop.
        if self.fault(text):
            return None
        self._earlier.append(words(text))
        return text[0].upper() + text[1:]

    def fault(self, text: str) -> str | None:
        said, source, playbook = words(text), self._account.text, self._bench.playbook
        if (
            is_unfinished(text)
            or loops(words(text.removeprefix(self._opening)))
            or self._bench.rules.banned(text)
        ):
            return "unusable"
        if self._is_caption and (
            len(said) > LONGEST_CAPTION or any(a == b for a, b in runs(said, 2))
        ):
            return "rambling"
        if repeats(said, self._earlier) or self._echoes(said):
            return "repeated"
        if self._account.foreign:
            return "invented" if facts.written_figures(text) - facts.figures(source) else None
        for phrases in sorted(self._avoid):
            if playbook.find(phrases, text) and not playbook.find(phrases, source):
                return phrases
        if self._tragic and "!" in text:
            return "flippant"
        own = content_words(text)
        least = len(own) * GROUNDED[self._is_picture] if self._is_caption else 0
        if len(own & content_words(source)) <= least:
            return "unrelated"
        added = self._invented(text) | self._added("events", text)
        added |= self._added("sights", text) if self._is_picture else set()
        self.unseen |= {word for word in added if word.isalpha()}
        return "invented" if added else None

    def _echoes(self, said: list[str]) -> bool:
        """Whether it has a turn of phrase from an earlier one, other than the subject's own."""
        earlier = {run for old in self._earlier for run in runs(old, ECHO)}
        return bool(earlier & set(runs(said, ECHO)) - set(runs(words(self._account.text), ECHO)))

    def _invented(self, text: str) -> set[str]:
        """Names and figures. A capital proves nothing in Title Case, or at the start."""
        first = {word.casefold() for word in re.findall(r"^\W*([A-Z][a-z]+)", text)}
        found = facts.invented(text, self._account.text, first)
        named = facts.names(self._account.text)
        found -= {word for word in found for name in named if _same_country(word, name)}
        long_words = re.findall(r"\b[^\W\d_]{4,}", text)
        title_case = sum(word[0].islower() for word in long_words) * 4 <= len(long_words)
        doubtful = (found if title_case else found & first) - facts.figures(text)
        return found - {word for word in doubtful if not self._is_name(word)}

    def _is_name(self, word: str) -> bool:
        """The encoder's vocabulary spells a name in fewer tokens with its capital than without."""
        lower, capital = (self._bench.sense(f"the {w}").tokens for w in (word, word.title()))
        return len(capital) < len(lower) or bool(self._bench.playbook.find("proper_names", word))

    def _added(self, phrases: str, text: str) -> set[str]:
        found = self._bench.playbook.find_by_line
        known = found(phrases, self._account.text)
        return {word.casefold() for line, word in found(phrases, text).items() if line not in known}


def _same_country(*names: str) -> bool:
    """A country and its adjective, such as Korea and Korean, are one fact."""
    short, long = sorted(names, key=len)
    return len(short) > 3 and long in [short + ending for ending in ("n", "ian", "ese", "i", "y")]
