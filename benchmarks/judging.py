"""Blind judging: a sheet for a strong model to mark, and its marks matched back."""

import json
import random
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from tactful import Assistant
from training.corpus_files import Row, read_rows


def resumed(
    path: Path, rows: Iterable[Row], run: Callable[[Row], Row], on: Assistant | None = None
) -> list[Row]:
    """Each row with what `run` adds to it, saved as it comes, so a second run carries on.

    As many rows are in flight as the assistant `on` can take.
    """
    done = read_rows(path) if path.exists() else []
    left = list(rows)[len(done) :]
    workers = on.models.runtime().jobs_at_once if on and left else 1
    with path.open("a", encoding="utf-8") as file, ThreadPoolExecutor(workers) as pool:
        for row, added in zip(left, pool.map(run, left), strict=True):
            done.append(row | added)
            print(json.dumps(done[-1], ensure_ascii=False), file=file, flush=True)
    return done


def judged(
    path: Path, question: str, items: list[tuple[Any, dict[str, str]]]
) -> list[dict[str, Any]] | None:
    """Write each context with its candidates under shuffled letters to `<path>.sheet.txt`.

    Once a judge has put `{item: {letter: mark}}` in `<path>.marks.json`, return the marks under
    the candidates' own names.
    """
    draw, sheet, keys = random.Random(0), {}, []
    for number, (context, candidates) in enumerate(items, 1):
        key = dict(zip("ABCDEF", draw.sample(list(candidates), len(candidates)), strict=False))
        keys.append(key)
        sheet[number] = {"context": context, **{k: candidates[name] for k, name in key.items()}}
    lines = [json.dumps({"item": n, **item}, ensure_ascii=False) for n, item in sheet.items()]
    path.with_suffix(".sheet.txt").write_text("\n".join([question, "", *lines]), "utf-8")
    marks_file = path.with_suffix(".marks.json")
    if not marks_file.exists():
        print(f"  to be judged: {path.with_suffix('.sheet.txt')} -> {marks_file.name}")
        return None
    marks = json.loads(marks_file.read_bytes())
    return [
        {name: marks[str(number)][letter] for letter, name in key.items()}
        for number, key in enumerate(keys, 1)
    ]


def share(name: str, outcomes: Iterable[object]) -> None:
    results = [bool(outcome) for outcome in outcomes]
    hits, total = sum(results), len(results)
    print(f"  {name}: {hits} of {total} ({hits / max(total, 1):.0%})", flush=True)
