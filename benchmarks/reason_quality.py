"""How good the open-ended emotions and their reasons are."""

import random
from pathlib import Path

from benchmarks.judging import judged, resumed, share
from tactful import Assistant
from training.corpus_files import Row, read_rows

QUESTIONS = """The context is a text and the label that its writer gave it. For each lettered
explanation give five letters, one for each question: y (yes), m (maybe) or n (no).
1. Is the emotion one that the text expresses?
2. Does it fit the text better than the writer's label? Use m where the two mean the same.
3. Is the reason right?  4. Is it grammatical?  5. Is it complete?"""
NAMES = ("label right", "label better than gold", "reason right", "grammatical", "complete")


def reasons(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    sample = random.Random(3).sample(read_rows(data / "isear.jsonl"), 60)
    rows = resumed(out, sample, lambda row: assistant.explain(row["text"]).model_dump(), assistant)
    items = [
        (
            {"text": row["text"], "label": row["label"]},
            {str(n): f"{e['label']}: {e['reason']}" for n, e in enumerate(row["emotions"])},
        )
        for row in rows
    ]
    share("three emotions", (len(row["emotions"]) == 3 for row in rows))
    if marks := judged(out, QUESTIONS, items):
        for place, name in enumerate(NAMES):
            share(name, (mark[place] == "y" for item in marks for mark in item.values()))
            share(
                "  for the first emotion", (item.get("0", "nnnnn")[place] == "y" for item in marks)
            )


def pitfalls(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    """The errors of the paper's section 5.4, on texts that are written to provoke them."""
    texts = read_rows(cases.parent / "pitfalls.jsonl")
    rows = resumed(
        out, texts, lambda row: assistant.explain(row["text"], top=1).model_dump(), assistant
    )
    for kind in dict.fromkeys(row["kind"] for row in rows):
        own = [row for row in rows if row["kind"] == kind]
        share(kind, (any(e["family"] in r["families"] for e in r["emotions"]) for r in own))


def emobench(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    """Stories in the third person, each with its own choices."""

    def run(row: Row) -> Row:
        text = f"{row['scenario']} I am {row['subject']}."
        return {"said": assistant.feel(text, labels=list(set(row["emotion_choices"]))).label}

    stories = random.Random(0).sample(read_rows(data / "emobench_understanding.jsonl"), 50)
    rows = resumed(out, stories, run, assistant)
    share("emotion right", (row["said"] == row["emotion_label"].strip() for row in rows))
    print(f"  by chance: {sum(1 / len(row['emotion_choices']) for row in rows) / len(rows):.0%}")
