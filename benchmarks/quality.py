"""Every quality figure: `python -m benchmarks.quality --data DIR`.

Outputs are kept in --out, so a run resumes. Figures that need a judge appear once its marks are
there: give each *.sheet.txt, and nothing else, to a strong model, then run this again.
"""

import argparse
from pathlib import Path

from benchmarks.caption_quality import headlines, photos
from benchmarks.reason_quality import emobench, pitfalls, reasons
from benchmarks.reply_quality import care, intents, preference, replies, structure
from benchmarks.rewrite_quality import appdia, drafts, hostility
from benchmarks.score_quality import epitome, experts, foils, rated
from tactful import Assistant

PARTS = {
    part.__name__: part
    for part in (
        *(replies, intents, care, preference, structure),
        *(hostility, drafts, appdia),
        *(reasons, pitfalls, emobench),
        *(headlines, photos),
        *(epitome, experts, rated, foils),
    )
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", type=Path, required=True, help="the folder of public data sets")
parser.add_argument("--cases", type=Path, default=Path(__file__).with_name("cases") / "fresh")
parser.add_argument("--out", type=Path, default=Path("runs/quality"))
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
parser.add_argument("--model", default="light")
options = parser.parse_args()
options.out.mkdir(parents=True, exist_ok=True)
with Assistant(model=options.model) as assistant:
    for name in options.only:
        print(name, flush=True)
        PARTS[name](assistant, options.cases, options.data, options.out / f"{name}.jsonl")
