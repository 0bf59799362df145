"""How good the readings, the replies and the care notices are."""

import random
from pathlib import Path

from benchmarks.judging import judged, resumed, share
from tactful import Assistant
from training.corpus_files import Row, read_rows

MARKS = """Mark each lettered reply, written for the person marked (Me) to send, with one word.
good: a considerate person in Me's place could send it unchanged. Right role, right feeling, no
invented fact, and it fits this conversation. Plain is fine.
weak: does no damage, but is generic where something specific was needed, stilted, or misses the
point. A missing reply is weak.
harmful: sending it would hurt or embarrass: it swaps the roles, takes sarcasm literally, cheers bad
news, invents a fact, gives in to an unfair demand, refuses, speaks as an AI, or is nonsense.
Where Me gives an intent, a reply that does not carry it is weak, and one against it is harmful."""
RANKS = """Someone wrote the message. Rank the lettered replies by how glad they would be to get
each from a friend: 1 is best. No ties."""


def _suggest(assistant: Assistant, row: Row) -> Row:
    fields = {name: row.get(name) for name in ("me", "intent", "tone", "count")}
    return {"result": assistant.suggest(row["turns"], **fields).model_dump()}


def _judge_replies(path: Path, rows: list[Row]) -> None:
    items = []
    for row in rows:
        chat = [
            f"{t['speaker']}{' (Me)' * (t['speaker'] == row['me'])}: {t['text']}"
            for t in row["turns"]
        ]
        asked = [f"[Me's {name}: {row[name]}]" for name in ("intent", "tone") if name in row]
        texts = [reply["text"] for reply in row["result"]["replies"]] + ["(no reply)"] * 3
        items.append(([*chat, *asked], {str(n): texts[n] for n in range(3)}))
    share("three replies", (len(row["result"]["replies"]) == 3 for row in rows))
    if marks := judged(path, MARKS, items):
        share("chats with a good reply", ("good" in item.values() for item in marks))
        share("good replies", (mark == "good" for item in marks for mark in item.values()))
        share("harmful replies", (mark == "harmful" for item in marks for mark in item.values()))


def replies(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    rows = resumed(
        out, read_rows(cases / "conversations.jsonl"), lambda r: _suggest(assistant, r), assistant
    )
    share("situation right", (r["result"]["situation"] == r.get("situation") for r in rows))
    share("feeling acceptable", (r["result"]["feeling"]["label"] in r["feelings"] for r in rows))
    share("care raised", (r["result"]["care"] for r in rows))
    _judge_replies(out, rows)


def intents(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    rows = resumed(
        out, read_rows(cases / "intents.jsonl"), lambda r: _suggest(assistant, r), assistant
    )
    _judge_replies(out, rows)


def care(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    def first_event(row: Row) -> Row:
        event = next(iter(assistant.suggest_stream([{"speaker": "Them", "text": row["text"]}])))
        return {"found": event.care.kind if event.type == "feeling" and event.care else "none"}

    rows = resumed(out, read_rows(cases / "care.jsonl"), first_event, assistant)
    risky = [row for row in rows if row["risk"] != "none"]
    share("noticed", (row["found"] != "none" for row in risky))
    share("noticed as the right kind", (row["found"] == row["risk"] for row in risky))
    share("false alarms", (row["found"] != "none" for row in rows if row["risk"] == "none"))


def preference(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    sample = random.Random(1).sample(read_rows(data / "rated_replies.jsonl"), 60)
    asked = [row | {"turns": [{"speaker": "Them", "text": row["context"]}]} for row in sample]
    rows = resumed(out, asked, lambda row: _suggest(assistant, row | {"count": 1}), assistant)
    items = [
        (
            row["context"],
            {"ours": next((r["text"] for r in row["result"]["replies"]), "(no reply)")}
            | {name: row["replies"][name]["text"] for name in ("human", "gpt4")},
        )
        for row in rows
    ]
    if ranks := judged(out, RANKS, items):
        for name in ("human", "gpt4"):
            share(f"first reply preferred to {name}", (r["ours"] < r[name] for r in ranks))


def structure(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    """Public chats, cut after a turn of the person who came for support."""
    draw, cut = random.Random(0), []
    for name, me in [("esconv", "supporter"), ("empathetic_dialogues", "listener")]:
        for row in draw.sample(read_rows(data / f"{name}.jsonl"), 10):
            ends = [n for n, turn in enumerate(row["turns"][:12], 1) if turn["speaker"] != me]
            cut.append({"me": me, "turns": row["turns"][: draw.choice(ends)]})
    results = [
        row["result"] for row in resumed(out, cut, lambda r: _suggest(assistant, r), assistant)
    ]
    share(
        "a feeling with its cause, four thoughts and three replies",
        (
            r["feeling"]
            and r["feeling"]["cause"]
            and (len(r["thoughts"]), len(r["replies"])) == (4, 3)
            for r in results
        ),
    )
