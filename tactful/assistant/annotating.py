"""An annotation of a file on this machine, or of one that was sent and stays in memory."""

import base64
import io
import threading
from collections.abc import Generator
from functools import partial
from pathlib import Path
from typing import Any

from tactful.assistant.models import Models
from tactful.engine.annotate import AnnotateJob
from tactful.engine.events import Event
from tactful.engine.labels import Labels
from tactful.engine.ledger import FileLedger, MemoryLedger
from tactful.engine.playbook import Playbook
from tactful.engine.requests import AnnotateOptions, AnnotateRequest
from tactful.engine.results import Annotation
from tactful.engine.workbench import Workbench
from tactful.errors import InputError
from tactful.runtimes.catalog import find_model
from tactful.runtimes.gguf_cache import digest
from tactful.tables import open_table


def output_path(source: Path, output: str | Path | None) -> Path:
    return Path(output) if output else source.parent / f"{source.stem}.annotated{source.suffix}"


def file_job(
    source: Path, output: Path, options: AnnotateOptions, playbook: Playbook, models: Models
) -> AnnotateJob:
    def manifest() -> dict[str, Any]:
        models.runtime()
        model = find_model(models.choice.model)
        labels = options.labels and Labels.of(options.labels)
        return options.model_dump() | {
            "labels": labels and {name: labels.definitions[w] for name, w in labels.words.items()},
            "model": models.choice.model,
            "revision": model.revision,
            "adapter_sha256": model.adapter_path and digest(model.adapter_path),
            "runtime": models.choice.runtime,
        }

    try:
        table = open_table(source.name, lambda: source.open("rb"), options.column, options.sheet)
        return AnnotateJob(options, playbook, table, FileLedger(source, output, manifest))
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.", "Check the path.") from error


class SentFileJob(AnnotateJob):
    def __init__(self, request: AnnotateRequest, playbook: Playbook) -> None:
        try:
            content = base64.b64decode(request.file, validate=True)
        except ValueError as error:
            raise InputError("file is not base64.", "Encode the file's bytes.") from error
        table = open_table(
            request.name, partial(io.BytesIO, content), request.column, request.sheet
        )
        super().__init__(request, playbook, table, MemoryLedger())

    def run(self, bench: Workbench, cancel: threading.Event) -> Generator[Event, None, None]:
        from tactful.assistant.label_plot import plot_labels

        for event in super().run(bench, cancel):
            if event.type == "done" and isinstance(event.result, Annotation):
                plot_labels(event.result, image := io.BytesIO())
                event.result.plot = base64.b64encode(image.getvalue()).decode()
            yield event
