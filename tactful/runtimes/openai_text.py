"""The part of a server's text that continues the prompt: no thinking, and nothing said again."""

import re
from itertools import dropwhile

from tactful.runtimes.encoding import BREAK

_THINKING = re.compile(r"\s*<(think|thinking)>.*?(</\1>\s*|\Z)", re.DOTALL)


def thinks(text: str) -> bool:
    return bool(_THINKING.match(text))


def continuation(text: str, notes: str, *, continued: bool) -> str:
    """`continued` is false where the model wrote a new message. `text` may be unfinished."""
    text = text.replace(BREAK, "")
    if thinking := _THINKING.match(text):
        text, continued = text[thinking.end() :], False
    if not notes:
        return text.lstrip()
    if continued:
        return text.removeprefix(notes)
    *earlier, lead = (line.strip() for line in notes.split("\n"))
    fresh = dropwhile(lambda line: line.strip() in ("", *earlier), text.split("\n"))
    text = _without_lead("\n".join(fresh).lstrip(), lead).lstrip(" \n.…")
    return text if not text or notes[-1].isspace() else f" {text}"


def _without_lead(text: str, lead: str) -> str:
    """Asked to finish "They feel hurt because", a model often starts from any word of it."""
    for word in re.finditer(r"\S+", lead):
        again = lead[word.start() :]
        word_end = r"(?![\w'’])" if again[-1].isalnum() else ""
        if repeated := re.match(re.escape(again) + word_end, text, re.IGNORECASE):
            return text[repeated.end() :]
    return text


def cut_at(text: str, stops: tuple[str, ...]) -> str:
    return text[: min((text.index(stop) for stop in stops if stop in text), default=len(text))]
