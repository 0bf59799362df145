"""What a caption, a description or a score is about: a text, a photo or a video, as words."""

import re
import threading
from dataclasses import dataclass, field

from tactful.engine.language import is_foreign
from tactful.engine.playbook import template
from tactful.engine.requests import SubjectRequest
from tactful.engine.text import finish_sentence, one_line, sentences, whole_sentences, words
from tactful.engine.workbench import Workbench

# An article's opening holds its news, and each token read costs time.
OPENING_TOKENS = 200
_DATELINE = re.compile(r"\A\s*(?:\w+day,? )?(?:\w+ \d{1,2}|\d{1,2} \w+),? \d{4}\s+(?=[A-Z\"“])")
_OF_THE_IMAGE = re.compile(
    r"\AA (?:photo(?:graph)?|picture|image) (?:of|shows|showing) "
    r"|(?: is visible| is shown)? in (?:the|this) (?:image|picture|photo)\b"
)


@dataclass
class Account:
    text: str
    foreign: bool = False
    warnings: list[str] = field(default_factory=list)


class Subject:
    """Building it decodes the picture, so that a bad file never waits for a model."""

    def __init__(self, request: SubjectRequest) -> None:
        self.whole = request.text or ""
        self._frames = []
        if request.image:
            from tactful.pictures import frames

            self._frames = frames(request.image)
        self.kind = "picture" if self._frames else "text"

    def account(self, bench: Workbench, cancel: threading.Event) -> Account:
        count = bench.runtime.count  # Reaching for the model waits for the job's turn.
        if self._frames:
            return Account(self._seen(bench, cancel))
        text = _DATELINE.sub("", self.whole)
        read, used = 0, 0
        for start, end in sentences(text):
            if (used := used + count(text[start:end])) > OPENING_TOKENS and read:
                break
            read = end
        opening = Account(one_line(text[:read]), is_foreign(text[:read]))
        if text[read:].strip():
            sizes = len(opening.text.split()), len(text.split())
            opening.warnings.append("Read the first {} of {:,} words.".format(*sizes))
        return opening

    def _seen(self, bench: Workbench, cancel: threading.Event) -> str:
        frame = {
            name: template(line).render() for name, line in bench.playbook.frames["see"].items()
        }
        said = map(_tidy, bench.see(self._frames, frame["question"], frame["lead"], cancel))
        return f" {frame['later']} ".join(dict.fromkeys(said))


def _tidy(seen: str) -> str:
    """A small vision model repeats itself and runs on until it is cut off."""
    first = next(sentences(seen), (0, 0))
    text = whole_sentences(one_line(seen[slice(*first)]))
    text = _OF_THE_IMAGE.sub("", text)
    text += '"' * (text.count('"') % 2)
    clauses = re.split(r"(?<=[,.]) ", text)
    if text.endswith("…") and len(clauses) > 1:
        clauses.pop()
    unique = {" ".join(words(clause)): clause for clause in clauses}
    return finish_sentence(" ".join(unique.values()).rstrip(",…"))
