"""How good the headlines are, and how true the captions and descriptions of photos."""

import random
import threading
from pathlib import Path

from benchmarks.judging import judged, resumed, share
from tactful import Assistant
from tactful.engine.requests import SubjectRequest
from tactful.engine.subject import Subject
from tactful.runtimes.protocol import Prompt, Sampling
from training.corpus_files import Row, read_rows

RANKS = """The context is an article's opening. Each letter is a set of headlines that should be
intriguing and true to it. Rank the sets by which an editor would rather get: 1 is best. No ties."""
TRUE = """The context is a photo's path: look at it. Mark each lettered text "true" if all that it
claims to be in the photo is there (mood and figures of speech are free), and otherwise "false"."""
PLAIN = "Write three intriguing headlines for this article."
# The prompts were chosen on these, so they measure nothing.
TUNED_ON = ("brotherhood", "daly", "clock", "crane", "hackers", "ie9", "lanterns", "questionnaire")


def articles(data: Path) -> list[Row]:
    unseen = [row for row in read_rows(data / "news.jsonl") if not row["id"].endswith(TUNED_ON)]
    return random.Random(0).sample(unseen, len(unseen))


def headlines(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    """Plain prompting gets the same model and the same opening of the article."""

    def run(row: Row) -> Row:
        cancel = threading.Event()
        opening = Subject(SubjectRequest.of(text=row["text"])).account(assistant.bench, cancel).text
        prompt = Prompt("You are a helpful assistant.", f"{opening}\n\n{PLAIN}", "1.", False)
        pieces = assistant.models.runtime().generate([prompt], Sampling(96, stop=("4.",)), cancel)
        lines = "".join(piece.text for piece in pieces).splitlines()
        plain = [line.removeprefix("2.").removeprefix("3.").strip(' "') for line in lines if line]
        cancel.set()
        return {"plain": plain[:3], "ours": assistant.caption(row["text"]).captions}

    rows = resumed(out, articles(data)[-20:], run, assistant)
    share("three headlines", (len(row["ours"]) == 3 for row in rows))
    items = [
        (row["text"][:1500], {name: " | ".join(row[name]) for name in ("ours", "plain")})
        for row in rows
    ]
    if ranks := judged(out, RANKS, items):
        share("preferred to plain prompting", (rank["ours"] < rank["plain"] for rank in ranks))


def photos(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    def run(row: Row) -> Row:
        path = data / row["image"]
        written = assistant.caption(path)
        return {"ours": written.model_dump(), "description": assistant.describe(path).text}

    rows = resumed(out, read_rows(data / "photos.jsonl"), run, assistant)
    items = [
        (
            str((data / row["image"]).resolve()),
            {str(n): text for n, text in enumerate(row["ours"]["captions"])}
            | ({"description": row["description"]} if row["description"] else {}),
        )
        for row in rows
    ]
    if marks := judged(out, TRUE, items):
        true = [{name for name, mark in item.items() if mark == "true"} for item in marks]
        share("a true caption and description", ("description" in t and len(t) > 1 for t in true))
        share("the first caption and the description", ({"0", "description"} <= t for t in true))
        share("true captions", (m == "true" for i in marks for n, m in i.items() if n.isdigit()))
