"""A hostile passage of a draft: which parts are the hostility, and which must survive."""

import re
from dataclasses import dataclass
from functools import cached_property

from tactful.engine import facts
from tactful.engine.text import finish_sentence, plain_words, sentences, words

Range = tuple[int, int]
_CLAUSE = re.compile(r"(?=[,;:] | [-–—] | (?:and|but|or|so|while|because|which|if|like) )")


@dataclass(frozen=True)
class Passage:
    text: str
    marked: list[Range]

    @cached_property
    def unmarked(self) -> str:
        """The text with its hostile words struck out."""
        characters = list(self.text)
        for start, end in self.marked:
            characters[start:end] = "_" * (end - start)
        return "".join(characters)

    @cached_property
    def hostile_words(self) -> tuple[str, ...]:
        """The marked words that carry content and are neither a fact nor used harmlessly too."""
        kept = {*words(self.unmarked), *plain_words(), *facts.names(self.text)}
        marked = (word for start, end in self.marked for word in words(self.text[start:end]))
        return tuple(word for word in marked if word not in kept and not facts.figures(word))

    @cached_property
    def pruned(self) -> str:
        """The text without any clause that holds a hostile word."""
        kept = []
        for start, end in sentences(self.text):
            sentence, at = "", start
            for clause in _CLAUSE.split(self.text[start:end]):
                if not any(a < at + len(clause) and at < b for a, b in self.marked):
                    sentence += clause
                at += len(clause)
            sentence = re.sub(r"^[\s,;:–—-]*(?:(?:and|but|or|so) )?|[\s,;:–—-]+$", "", sentence)
            if sentence and not _CLAUSE.match(f" {sentence}"):
                closing = "?" if self.text[end - 1] == "?" and sentence[-1].isalnum() else ""
                kept.append(finish_sentence(sentence + closing))
        return " ".join(kept)

    @property
    def only_abuse(self) -> bool:
        return len(words(self.unmarked)) <= 1 and not (self.pruned or facts.figures(self.text))

    @property
    def addressee(self) -> str | None:
        """The name that the draft calls its reader by, as in "Corin, wash up" or "No, Corin."."""
        inside = re.search(r", ([A-Z][a-zà-ÿ]+)(?:[,.!?:]|$)", self.text)
        opening = re.match(r"([A-Z][a-zà-ÿ]+),", self.unmarked)
        names = (match[1] for match in (inside, opening) if match)
        ordinary = plain_words() | facts.figures(self.text)
        return next((name for name in names if name.lower() not in ordinary), None)
