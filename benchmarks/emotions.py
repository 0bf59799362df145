"""Ways of naming an emotion, side by side: `python -m benchmarks.emotions FILE`.

FILE is any table that `annotate` reads, with a column of labels. Each method is given the texts and
the labels alone. A method takes the first of the same shuffled rows, and a run resumes.
"""

import argparse
import random
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.judging import resumed
from tactful import Assistant
from tactful.engine.lexicon import lexicon
from tactful.engine.text import words
from tactful.runtimes.protocol import Prompt, Sampling
from tactful.tables import open_table
from tactful.tables.table import cell_text
from training.corpus_files import Row

Method = Callable[[str], str | None]
ROWS = {"default": 700, "nli": 210, "plain": 210, "steps": 70, "paper": 70, "paper-t5": 70}
ASK = "Which emotion does the writer feel? Choose from {}."
STEPS = " Reason in one or two short sentences before you choose."


def labelled(path: Path, column: str) -> list[Row]:
    table, gold = (open_table(path.name, lambda: path.open("rb"), c, None) for c in (None, column))
    rows = [
        {"text": cell_text(cells, table.header.text), "gold": cell_text(cells, gold.header.text)}
        for cells in table.rows()
    ]
    random.Random(0).shuffle(rows)
    return [row for row in rows if row["text"].strip() and row["gold"].strip()]


def method(name: str, labels: list[str], domain: str, model: str, stack: ExitStack) -> Method:
    if name == "nli":
        from transformers import pipeline

        nli = pipeline("zero-shot-classification", "facebook/bart-large-mnli")
        return lambda text: nli(text, labels, hypothesis_template="I feel {}.")["labels"][0]
    t5 = {"model": "google/flan-t5-base", "runtime": "transformers"}
    settings = t5 if name == "paper-t5" else {"model": model}
    assistant = stack.enter_context(Assistant(progress=None, backend=None, sensor=None, **settings))
    if name in ("plain", "steps"):
        return lambda text: _prompted(assistant, text, labels, steps=name == "steps")
    options = {} if name == "default" else {"effort": "paper", "domain": domain}
    return lambda text: assistant.feel(text, labels=labels, **options).label


def _prompted(assistant: Assistant, text: str, labels: list[str], *, steps: bool) -> str | None:
    """The model without the adapter writes its answer, and any word of a label's family counts."""

    def write(prompt: Prompt, tokens: int) -> str:
        pieces = assistant.models.runtime().generate([prompt], Sampling(tokens), threading.Event())
        return "".join(piece.text for piece in pieces)

    prompt = Prompt(ASK.format(", ".join(labels)) + STEPS * steps, text, adapted=False)
    if steps:
        prompt = prompt.plus("Reasoning:")
        prompt = prompt.plus(write(prompt, 60) + "\n")
    for word in words(write(prompt.plus("Emotion:"), 4)):
        names = [word, *([lexicon()[word].family] if word in lexicon() else [])]
        if found := [label for name in names for label in labels if label.casefold() == name]:
            return found[0]
    return None


def report(name: str, rows: list[Row], labels: list[str]) -> None:
    gold, said = (np.array([str(row[key]) for row in rows]) for key in ("gold", "said"))

    def f1(picked: Any) -> float:
        score = f1_score(
            gold[picked], said[picked], labels=labels, average="macro", zero_division=0
        )
        return float(score)

    resampled = np.random.default_rng(0).integers(len(rows), size=(500, len(rows)))
    low, high = np.percentile([f1(picked) for picked in resampled], [2.5, 97.5])
    seconds = np.mean([row["seconds"] for row in rows])
    print(
        f"| {name} | {len(rows)} | {np.mean(gold == said):.2f} | {f1(slice(None)):.3f} "
        f"({low:.2f} to {high:.2f}) | {seconds:.2f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--gold", default="label", help="the column of labels")
    parser.add_argument("--domain", default="account", help="for the paper's contexts")
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--rows", type=int, help="for every method")
    parser.add_argument("--model", default="light")
    parser.add_argument("--out", type=Path, default=Path("runs/emotions"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    rows = labelled(options.file, options.gold)
    labels = sorted({row["gold"] for row in rows})
    print("| Method | Rows | Accuracy | Macro-F1 (95% interval) | Seconds a text |")
    done = {}
    for name in options.only:
        with ExitStack() as stack:
            answer = method(name, labels, options.domain, options.model, stack)
            answer("It was a long day.")

            def timed(row: Row, answer: Method = answer) -> Row:
                started = time.perf_counter()
                return {"said": answer(row["text"]), "seconds": time.perf_counter() - started}

            size = options.rows or ROWS[name]
            path = options.out / f"{options.file.stem}-{Path(options.model).name}-{name}.jsonl"
            done[name] = resumed(path, rows[:size], timed)[:size]
        report(name, done[name], labels)
        if len(done[name]) < len(done.get("default", [])):
            report("default, on those rows", done["default"][:size], labels)


if __name__ == "__main__":
    main()
