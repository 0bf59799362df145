"""The enriched data set: every row of a table with its label, emotions and reasons."""

import random
import threading
import time
from collections import Counter
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import cast

from tactful.chats.columns import text_column
from tactful.engine.events import DoneEvent, Event, ProgressEvent
from tactful.engine.explain import ExplainJob
from tactful.engine.feel import FeelJob
from tactful.engine.ledger import Entry, Ledger
from tactful.engine.playbook import Playbook
from tactful.engine.requests import MAX_DRAFT, AnnotateOptions, ExplainRequest, FeelRequest
from tactful.engine.results import Annotation, Explanation, Feel
from tactful.engine.workbench import Workbench
from tactful.errors import CancelledError, InputError
from tactful.tables import Table
from tactful.tables.table import Cells, cell_text, no_column

NOT_SAMPLED = "not sampled"


class AnnotateJob:
    def __init__(
        self, options: AnnotateOptions, playbook: Playbook, table: Table, ledger: Ledger
    ) -> None:
        self._options, self._playbook, self._table, self._ledger = options, playbook, table, ledger
        playbook.domain(options.domain)
        titles = table.header.titles
        self._gold = text_column(titles, options.gold) if options.gold else None
        if options.gold and self._gold is None:
            raise InputError(no_column([[titles]], options.gold).message, "Check --gold.")
        self._sample: set[int] | None = None
        filled = sum(not note for _, note in self._rows(threading.Event()))
        if not filled:
            raise InputError(f"The column {titles[table.header.text]} holds no text.", "Check it.")
        if options.sample and options.sample < filled:
            self._sample = set(random.Random(options.seed).sample(range(filled), options.sample))
        self._total = len(self._sample) if self._sample else filled
        self._fields = ["label", "probabilities"]
        for place in () if options.labels_only else range(1, options.top + 1):
            self._fields += [f"emotion_{place}", f"reason_{place}"]
        self._fields.append("note")

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        with self._ledger.open() as earlier, ThreadPoolExecutor(bench.parallel) as pool:
            asked = (cells for cells, note in self._rows(cancel) if not note)
            texts = (
                cell_text(cells, self._table.header.text) for cells in islice(asked, earlier, None)
            )
            done, started = earlier, None
            yield ProgressEvent(done=done, total=self._total)
            while batch := list(islice(texts, bench.parallel)):
                bench.runtime  # noqa: B018  Loading it is no part of the pace.
                started = started or time.monotonic()
                for entry in pool.map(partial(self._annotate, bench, cancel), batch):
                    self._ledger.add(entry)
                done += len(batch)
                left = (time.monotonic() - started) / (done - earlier) * (self._total - done)
                yield ProgressEvent(done=done, total=self._total, seconds_left=round(left))
                bench.give_way()
            gold: Counter[str] = Counter()
            generated: Counter[str] = Counter()
            added = self._added(cancel, gold, generated)
            file = self._ledger.finish(lambda to: self._table.write(to, self._titles(), added))
        skipped = generated.pop("", 0)
        result = Annotation(
            rows=generated.total(),
            skipped=skipped,
            gold=dict(gold.most_common()),
            generated=dict(generated.most_common()),
            file=file,
            warnings=[f"Rows with no label: {skipped:,}. Their note says why."] * bool(skipped),
        )
        yield DoneEvent(result=result)

    def _annotate(self, bench: Workbench, cancel: threading.Event, text: str) -> Entry:
        options = self._options
        if len(text) > MAX_DRAFT:
            return {"note": f"over {MAX_DRAFT:,} characters"}
        shared = {"text": text, **options.model_dump(include={"domain", "effort", "seed"})}
        feel = FeelJob(FeelRequest.of(labels=options.labels, **shared), self._playbook)
        felt = cast(Feel, _result(feel.run(bench, cancel)))
        scores = {label: round(share, 4) for label, share in felt.scores.items()}
        entry: Entry = {"label": felt.label, "probabilities": scores, "note": felt.warnings}
        if felt.label and not options.labels_only:
            explain = ExplainJob(ExplainRequest.of(top=options.top, **shared), self._playbook)
            explained = cast(Explanation, _result(explain.run(bench, cancel)))
            entry["note"] = explained.warnings
            for place, emotion in enumerate(explained.emotions, 1):
                entry |= {f"emotion_{place}": emotion.label, f"reason_{place}": emotion.reason}
        return entry | {"note": " ".join(entry["note"])}

    def _rows(self, cancel: threading.Event) -> Iterator[tuple[Cells, str]]:
        """Each row, and why the model is not asked about it, if it is not."""
        place, column = 0, self._table.header.text
        for cells in self._table.rows():
            if cancel.is_set():
                raise CancelledError
            if not cell_text(cells, column).strip():
                yield cells, "empty"
            elif isinstance(cells[column], dict | list):
                yield cells, "not text"
            else:
                yield cells, NOT_SAMPLED if self._sample and place not in self._sample else ""
                place += 1

    def _added(
        self, cancel: threading.Event, gold: Counter[str], generated: Counter[str]
    ) -> Iterator[Cells]:
        """Each row's new cells, counted on the way. A row with no label counts under ""."""
        recorded = self._ledger.entries()
        for cells, note in self._rows(cancel):
            entry: Entry = {"note": note} if note else next(recorded)
            label = entry.get("emotion_1") or entry.get("label") or ""
            if note != NOT_SAMPLED:
                generated[label] += 1
            if label and self._gold is not None and (known := cell_text(cells, self._gold).strip()):
                gold[known.casefold()] += 1
            yield [entry.get(name) for name in self._fields]

    def _titles(self) -> list[str]:
        taken = {title.casefold() for title in self._table.header.titles}
        prefix = "tactful_"
        while any(prefix + field in taken for field in self._fields):
            prefix += "new_"
        return [prefix + field for field in self._fields]


def _result(events: Iterator[Event]) -> object:
    for event in events:
        if event.type == "done":
            return event.result
    raise CancelledError
