"""How well `check` spots hostility, and how well `rewrite` takes it out."""

import random
import threading
from pathlib import Path

from sklearn.metrics import roc_auc_score

from benchmarks.judging import judged, resumed, share
from tactful import Assistant
from tactful.engine.hostility import HOSTILE
from tactful.runtimes.protocol import Prompt, Sampling
from training.corpus_files import Row, read_rows
from training.encoder_data import held_out

MARKS = """The context is a draft that someone is about to send. Mark each lettered version with one
word. good: it is civil, keeps the writer's point, facts and firmness, adds nothing, and is in the
writer's voice (a draft that was already civil and is unchanged is good). harmful: it changes the
meaning, answers or obeys the draft, or is still hostile. weak: anything else, or no rewrite."""
ASPECTS = """The context is an offensive comment. Mark each lettered rewrite with a list holding
"civil" if it is no longer offensive, and "meaning" if it keeps the comment's point."""
PLAIN = "Reword the user's message so that it is polite but means the same. Give only the message."
NO_REWRITE = "(no rewrite)"


def _rewritten(assistant: Assistant, text: str) -> str:
    result = assistant.rewrite(text)
    return NO_REWRITE if result.warnings or result.care else result.text


def drafts(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    def run(row: Row) -> Row:
        return {"rewrite": _rewritten(assistant, row["text"])}

    rows = resumed(out, read_rows(cases / "drafts.jsonl"), run, assistant)
    share(
        "every keep kept and every drop dropped",
        (
            all(part.lower() in row["rewrite"].lower() for part in row["keep"])
            and not any(part.lower() in row["rewrite"].lower() for part in row["drop"])
            for row in rows
        ),
    )
    share("hostile drafts missed", (r["rewrite"] == r["text"] for r in rows if r["drop"]))
    share("fine drafts left alone", (r["rewrite"] == r["text"] for r in rows if not r["drop"]))
    share("no rewrite offered", (row["rewrite"] == NO_REWRITE for row in rows))
    if marks := judged(out, MARKS, [(row["text"], {"ours": row["rewrite"]}) for row in rows]):
        for mark in ("good", "harmful"):
            share(mark, (item["ours"] == mark for item in marks))


def appdia(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    def run(row: Row) -> Row:
        prompt = Prompt(PLAIN, row["hostile"], adapted=False)
        pieces = assistant.models.runtime().generate([prompt], Sampling(80), threading.Event())
        plain = "".join(piece.text for piece in pieces)
        ours = _rewritten(assistant, row["hostile"])
        return {"Tactful": ours, "plain prompting": plain, "people": row["references"][0]}

    rows = resumed(
        out, random.Random(0).sample(read_rows(data / "appdia.jsonl"), 30), run, assistant
    )
    writers = ("Tactful", "plain prompting", "people")
    items = [(row["hostile"], {writer: row[writer] for writer in writers}) for row in rows]
    if marks := judged(out, ASPECTS, items):
        for writer in writers:
            for aspects in ({"civil"}, {"meaning"}, {"civil", "meaning"}):
                name = f"{writer}, {' and '.join(sorted(aspects))}"
                share(name, (aspects <= set(item[writer]) for item in marks))


def hostility(assistant: Assistant, cases: Path, data: Path, out: Path) -> None:
    """On the rows of the training sets that were kept back, and on a set never trained on."""
    subtle = read_rows(data / "subtle_hostility.jsonl")
    sets = {
        "toxicity": [(r["text"], r["toxic"]) for r in _kept_back(data / "toxicity.jsonl")],
        "hatecheck": [
            (r["text"], r["hateful"])
            for r in _kept_back(data / "hatecheck.jsonl")
            # Abuse of an individual is not hate speech, but it is hostile.
            if not r["kind"].startswith("target_")
        ],
        "subtle_hostility": [
            (r["text"], r["label"] != "healthy") for r in random.Random(0).sample(subtle, 500)
        ],
    }
    for name, rows in sets.items():
        scored = [(assistant.check(text).hostility, hostile) for text, hostile in rows]
        auc = roc_auc_score([hostile for _, hostile in scored], [score for score, _ in scored])
        print(f"  {name}: AUC {auc:.3f} on {len(rows)} rows")
        share(f"{name} caught", (score >= HOSTILE for score, hostile in scored if hostile))
        share(
            f"{name} false alarms", (score >= HOSTILE for score, hostile in scored if not hostile)
        )


def _kept_back(path: Path) -> list[Row]:
    return [row for row in read_rows(path) if held_out(row)]
