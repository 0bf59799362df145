"""Lessons for `feel` and `explain`: a few texts at a time under one set of labels."""

import random
from pathlib import Path

from tactful.engine.labels import Labels
from tactful.engine.lexicon import PLEASANT, lexicon
from tactful.engine.playbook import Playbook
from tactful.engine.reader import Reader
from tactful.runtimes.protocol import Sampling
from training.corpus_files import Row, read_rows
from training.lessons import NEVER, Exchange, Teacher

GROUP = 6
DOMAINS = ("account", "tweet", "chat", "customer", None)
COMMENTS_A_LABEL = 30
BASIC = ["anger", "disgust", "fear", "joy", "sadness"]
USUAL = {"account": [*BASIC, "guilt", "shame"], "tweet": [*BASIC, "surprise"]}
# Names that say nothing, so that only their definitions can decide.
CODES = ["red", "blue", "green", "type a", "type b", "type c", "north", "south", "one", "two"]


def _reason_lessons(
    playbook: Playbook, rows: list[Row], draw: random.Random
) -> list[list[Exchange]]:
    lessons = []
    for domain in DOMAINS:
        for group in _groups([row for row in rows if row["domain"] == domain]):
            named = domain if draw.random() < 0.2 else None
            lessons.append([e for row in group for e in _lesson(playbook, row, named, None)])
    return lessons


def feeling_lessons(
    playbook: Playbook, rows: list[Row], draw: random.Random
) -> list[list[Exchange]]:
    rows = draw.sample(rows, len(rows))
    lessons = _reason_lessons(playbook, [row for row in rows if "reason" in row], draw)
    for domain in DOMAINS:
        own = [row for row in rows if row["domain"] == domain]
        for group in _groups(own):
            names, labels = _label_set(domain, {row["basic"] for row in group}, draw)
            named = domain if draw.random() < 0.15 else None
            answers = [{"text": row["text"], "feeling": names[row["basic"]]} for row in group]
            lessons.append([e for row in answers for e in _lesson(playbook, row, named, labels)])
    return lessons


def comments(data: Path, draw: random.Random) -> list[Row]:
    """A few short GoEmotions comments for each of its labels."""
    by_label: dict[str, list[Row]] = {}
    for row in read_rows(data / "goemotions_train.jsonl"):
        if len(row["labels"]) == 1 and len(row["text"]) < 110:
            comment = {"domain": None, "text": row["text"], "basic": row["labels"][0]}
            by_label.setdefault(comment["basic"], []).append(comment)
    return [row for rows in by_label.values() for row in draw.sample(rows, COMMENTS_A_LABEL)]


def _groups(rows: list[Row]) -> list[list[Row]]:
    return [rows[start : start + GROUP] for start in range(0, len(rows), GROUP)]


def _label_set(
    domain: str | None, needed: set[str], draw: random.Random
) -> tuple[dict[str, str], Labels]:
    """What each of the needed labels is called this time, and the labels on offer."""
    offered = sorted({*needed, *USUAL.get(domain or "", draw.sample(BASIC, 2))})
    style = draw.random()
    if style < 0.07 and len(offered) <= len(CODES):
        names = dict(zip(offered, draw.sample(CODES, len(offered)), strict=True))
        return names, Labels.of({code: label for label, code in names.items()})
    if style < 0.1 and domain == "account" and "surprise" not in needed:
        good = {label: lexicon()[label].family in PLEASANT for label in needed}
        names = {label: "positive" if good[label] else "negative" for label in needed}
        return names, Labels.of(["positive", "negative", "neutral"])
    names = {label: lexicon()[label].adjective if style < 0.22 else label for label in offered}
    return names, Labels.of(sorted(set(names.values())))


def _lesson(
    playbook: Playbook, row: Row, domain: str | None, labels: Labels | None
) -> list[Exchange]:
    reasons = [[row["feeling"], row["reason"]], *row.get("also", [])] if "reason" in row else []
    exchanges = []
    for feeling, reason in reasons or [(row["feeling"], None)]:
        teacher = Teacher(playbook, {"feeling": feeling}, [reason] if reason else [])
        chain = Reader(teacher.bench, NEVER, row["text"], domain).question(labels)
        chain.weigh("feeling", {feeling: feeling})
        if reason:
            list(chain.branch("reason", [{"feeling": feeling}], Sampling(0)))
        exchanges += teacher.exchanges
    return exchanges
