"""The ECoT paper's experiments: `python -m benchmarks.ablation --data DIR`.

Six methods respond to the same rows of six sets, and `score` rates each response. The sets take
turns, so a run that is stopped is still balanced, and it resumes, with more --rows too.
"""

import argparse
import random
import re
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from benchmarks.ablation_methods import DEFAULT, PARTS, Prompter
from benchmarks.caption_quality import articles
from benchmarks.judging import judged, resumed, share
from benchmarks.reply_quality import MARKS
from tactful import Assistant
from tactful.chats import Turn
from tactful.engine.requests import SubjectRequest
from tactful.engine.scene import Scene
from tactful.engine.subject import Subject
from training.corpus_files import Row, read_rows

CHATS = {
    "DailyDialog": "dailydialog",
    "EmpatheticDialogues": "empathetic_dialogues",
    "ESConv": "esconv",
    "MELD": "meld",
}
METHODS = [*PARTS, DEFAULT]
CHAT_TURNS = 3
Estimate = tuple[float, float]
"""A mean, and half of its 95% interval."""


def cases(data: Path, count: int) -> list[Row]:
    sets = {name: _chats(data / f"{file}.jsonl") for name, file in CHATS.items()}
    sets["News"] = [{"text": row["text"]} for row in articles(data) if "_news_" in row["id"]]
    sets["Photos"] = [{"image": row["image"]} for row in read_rows(data / "photos.jsonl")]
    return [
        {"set": name, "seed": place, **rows[place]}
        for place in range(count)
        for name, rows in sets.items()
        if place < len(rows)
    ]


def _chats(path: Path) -> list[Row]:
    """Each is cut after a turn that has a feeling, or that the one seeking support wrote."""
    draw, cut = random.Random(0), []
    for row in read_rows(path):
        ends = [
            end
            for end, turn in enumerate(row["turns"][:12], 1)
            if turn["speaker"] not in ("supporter", "listener")
            and turn.get("label") != "neutral"
            and len(turn["text"].split()) >= 8
        ]
        if ends:
            turns = row["turns"][: draw.choice(ends)][-CHAT_TURNS:]
            cut.append({"turns": [{key: t[key] for key in ("speaker", "text")} for t in turns]})
    return draw.sample(cut, len(cut))


def _lines(row: Row, count: Callable[[str], int]) -> list[str]:
    return Scene.of([Turn(**turn) for turn in row["turns"]], None).window(count)


def respond(assistant: Assistant, prompter: Prompter, data: Path, row: Row) -> Row:
    if "turns" in row:
        subject = row["turns"]
        kind, content = "chat", "\n".join(_lines(row, assistant.models.runtime().count))
        ours = [r.text for r in assistant.suggest(subject, count=1, seed=row["seed"]).replies]
    else:
        subject = row.get("text") or (data / row["image"]).read_bytes()
        kind, field = ("text", "text") if "text" in row else ("picture", "image")
        about = Subject(SubjectRequest.of(**{field: subject}))
        seen = about.account(assistant.bench, threading.Event()).text
        content = f"{'Article' if kind == 'text' else 'The photo shows'}: {seen}"
        ours = assistant.caption(subject, count=1, seed=row["seed"]).captions
    written = prompter.responses(kind, content, row["seed"]) | {DEFAULT: "".join(ours)}
    scores = {
        text: assistant.score(subject, response=text).total if text.strip() else None
        for text in dict.fromkeys(written.values())
    }
    # No response at all gets the lowest marks.
    return {"written": written, "scores": {name: scores[t] or 5 for name, t in written.items()}}


def estimate(values: list[float]) -> Estimate:
    return float(np.mean(values)), float(stats.sem(values) * stats.t.ppf(0.975, len(values) - 1))


def table(rows: list[Row]) -> dict[str, list[Estimate]]:
    """A column for each set, one for all, and one for the gain over no ECoT on the same rows."""
    names = dict.fromkeys(row["set"] for row in rows)
    groups = {name: [row for row in rows if row["set"] == name] for name in names} | {"All": rows}
    columns = {
        name: [estimate([row["scores"][method] for row in group]) for method in METHODS]
        for name, group in groups.items()
    }
    gains = [[row["scores"][m] - row["scores"][METHODS[0]] for row in rows] for m in METHODS]
    return columns | {"Gain": [estimate(gain) for gain in gains]}


def second_opinion(rows: list[Row], path: Path) -> None:
    """`score` likes long replies and overlooks a muddle, so a strong model marks the chats too."""
    chats = [row for row in rows if "turns" in row]
    items = [(_lines(row, lambda text: len(text.split())), row["written"]) for row in chats]
    if marks := judged(path, MARKS, items):
        for method in METHODS:
            for mark in ("good", "harmful"):
                share(f"{method}, {mark}", (item[method] == mark for item in marks))


def plot(columns: dict[str, list[Estimate]], path: Path) -> None:
    figure = Figure((7, 7.5), layout="constrained")
    panels = figure.subplots(4, 2, sharey=True).flat
    for axes, (name, estimates) in zip(panels, columns.items(), strict=False):
        means, halves = zip(*estimates, strict=True)
        axes.errorbar(means, METHODS, xerr=halves, fmt="o", color="#0f766e", capsize=3)
        axes.set_title("Gain over no ECoT" if name == "Gain" else name, fontsize=11)
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_ylim(len(METHODS) - 0.5, -0.5)
        if name == "Gain":
            axes.axvline(0, color="grey", linewidth=1, linestyle=":")
        else:
            axes.set_xlim(5, 25)
    figure.supxlabel("Emotional Generation Score, with 95% intervals", fontsize=11)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data sets")
    parser.add_argument("--rows", type=int, default=6, help="of each set; 2 at least")
    parser.add_argument("--out", type=Path, default=Path("runs/ablation"))
    models = ("model", "base_url", "judge_model", "judge_url")
    for name in models:
        parser.add_argument(f"--{name.replace('_', '-')}")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    settings = {name: getattr(options, name) for name in models}
    stem = re.sub(r"\W+", "-", " ".join(filter(None, settings.values()))) or "default"
    wanted = cases(options.data, options.rows)
    with Assistant(**settings) as assistant:
        prompter = Prompter(assistant)
        print("The model's own steps:", prompter.own_steps, flush=True)
        rows = resumed(
            options.out / f"{stem}.jsonl",
            wanted,
            lambda row: respond(assistant, prompter, options.data, row),
            assistant,
        )
    columns = table(rows[: len(wanted)])
    print(f"| Method | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for place, method in enumerate(METHODS):
        cells = ("{:.1f} ± {:.1f}".format(*column[place]) for column in columns.values())
        print(f"| {method} | {' | '.join(cells)} |")
    plot(columns, options.out / f"{stem}.png")
    second_opinion(rows[: len(wanted)], options.out / f"{stem}.jsonl")


if __name__ == "__main__":
    main()
